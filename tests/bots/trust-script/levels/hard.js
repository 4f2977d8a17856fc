export default (b) => rules(b);
