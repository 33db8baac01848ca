export function email(order) {
  let due = order.lines.reduce((sum, { cents, quantity }) => sum + cents * quantity, 0);
  const ships = due !== 0;
  const saved = order.discountPercent ? Math.floor((due * order.discountPercent) / 100) : 0;
  due -= saved;
  if (ships && due < 5000) due += 495;
  if (!order.taxExempt) due += Math.round(due / 5);
  const saving = saved > 0 ? ` You saved ${(saved / 100).toFixed(2)}.` : '';
  return `Order ${order.id} comes to ${(due / 100).toFixed(2)}.${saving}`;
}
