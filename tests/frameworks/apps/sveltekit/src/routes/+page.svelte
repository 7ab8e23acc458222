<script>
  import Button from './Button.svelte';
</script>

<main>
  <h1>Shop</h1>
  <Button label="Buy" />
  <p>😀 or <Button label="Rent" /></p>
</main>
