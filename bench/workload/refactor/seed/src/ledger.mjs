export function ledgerRow(order) {
  const gross = order.lines.map((line) => line.quantity * line.cents).reduce((one, other) => one + other, 0);
  const net = gross - Math.floor((gross * (order.discountPercent || 0)) / 100);
  const postage = gross !== 0 && net < 5000 ? 495 : 0;
  const vat = order.taxExempt ? 0 : Math.round((net + postage) / 5);
  return [order.id, net, postage, vat, net + postage + vat].join(';');
}
