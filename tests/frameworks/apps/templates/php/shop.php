<?php
require_once __DIR__ . '/parts/helpers.php';
include __DIR__ . '/parts/header.php';
?>
<h1><?= htmlspecialchars($title) ?></h1>
<?php foreach ($products as $product): ?>
  <div class="product <?= $product['price'] > 10 ? 'dear' : '' ?>">
    <h2><?= $product['name'] ?></h2>
    <?php price($product); ?>
    <?php if ($product['sale']): ?>
      <p>On sale now</p>
    <?php elseif (count($product['tags']) < 1): ?>
      <p>Plain and good</p>
    <?php endif; ?>
  </div>
<?php endforeach; ?>
<?php include 'parts/footer.php';
