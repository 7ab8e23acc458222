<?php
function price(array $product) { ?>
  <span class="price"><?= $product['price'] ?></span>
<?php }
