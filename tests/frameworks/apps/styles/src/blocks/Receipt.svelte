<div class="receipt">
  {#each [1, 2, 3, 4, 5, 6] as number}
    <p class="title" style:opacity={0.9}>Line <b>{number}</b></p>
  {/each}
</div>

<style>
  .receipt .title {
    padding: 5px;
  }

  .receipt :global(b) {
    color: #060;
  }
</style>
