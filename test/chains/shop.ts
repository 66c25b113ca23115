export const SHOP = {
  'lines.csv': 'order,item,name\no1,tea,green\no1,cup,blue\no2,pot,red\no9,lid,tin\n',
  'orders.csv': 'order,customer\no1,c1\no2,c7\n',
  'customers.csv': 'id,name\nc1,ana\nc2,bo\n',
  'refunds.csv': 'order,why\no1,late\no1,broken\no2,late\n',
};
