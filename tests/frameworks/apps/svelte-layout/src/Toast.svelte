<script>
  let { children } = $props();
  const toBody = (node) => document.body.append(node);
</script>

<aside use:toBody>{@render children()}</aside>
