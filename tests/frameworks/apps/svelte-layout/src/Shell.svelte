<script>
  import { setContext } from 'svelte';

  let { children } = $props();
  setContext('session', 'guest');
</script>

{@render children()}
