export function receipt(order) {
  let subtotal = 0;
  for (const line of order.lines) subtotal += line.cents * line.quantity;
  const discount = Math.floor((subtotal * (order.discountPercent ?? 0)) / 100);
  const shipping = subtotal === 0 || subtotal - discount >= 5000 ? 0 : 495;
  const tax = order.taxExempt ? 0 : Math.round((subtotal - discount + shipping) / 5);
  const total = subtotal - discount + shipping + tax;
  return Object.entries({ subtotal, discount, shipping, tax, total })
    .map(([name, cents]) => `${name}: ${(cents / 100).toFixed(2)}`)
    .join('\n');
}
