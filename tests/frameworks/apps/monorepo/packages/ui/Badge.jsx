export function Badge(props) {
  return <mark>{Object.keys(props).join()}</mark>;
}
