<script>
  let { children } = $props();
</script>

<div style="display: flex; gap: 4px">{@render children()}</div>
