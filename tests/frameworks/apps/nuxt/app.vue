<template>
  <main>
    <h1>Shop</h1>
    <Button label="Buy" />
    <p>😀 or <Button label="Rent" /></p>
  </main>
</template>
