<script>
  import Chip from 'chips/Chip.svelte';
  import Card from './Card.svelte';
  import Row from './Row.svelte';
  import Shell from './Shell.svelte';
  import Toast from './Toast.svelte';
</script>

<main>
  <section style="display: grid; gap: 8px">
    {#each ['One', 'Two', 'Three'] as name}
      <Shell>
        <Card title={name}>
          <p>About {name}</p>
        </Card>
      </Shell>
    {/each}
  </section>
  <Row>
    <em>Handed down</em>
    <em>Beside it</em>
  </Row>
  <div class="actions" style="display: flex">
    <Chip>Cancel</Chip>
    <Chip>Save</Chip>
  </div>
  <Toast>In a portal</Toast>
</main>
