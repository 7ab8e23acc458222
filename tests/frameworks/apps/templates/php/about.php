<?php include 'parts/header.php'; ?>
<h1><?= htmlspecialchars($title) ?></h1>
<?= $prose ?>
<p>Thank you for <em>reading</em></p>
<?php include 'parts/footer.php'; ?>
