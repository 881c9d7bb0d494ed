// The build turns a source into a string.
declare module "*.p4b" {
  const text: string;
  export default text;
}
