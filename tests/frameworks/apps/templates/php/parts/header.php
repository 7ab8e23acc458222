<?php extract(json_decode(stream_get_contents(STDIN), true)); ?>
<!doctype html>
<html>
<head><title><?= $title ?></title></head>
<body>
<div id="page">
  <ul class="menu">
    <?php foreach ($links as $link) { ?>
      <?php if ($link['active']) { // the one that's open ?>
        <li><strong><?= $link['label'] ?></strong></li>
      <?php } else { ?>
        <li><a href="<?php echo $link['url']; ?>"><?= $link['label'] ?></a></li>
      <?php } ?>
    <?php } ?>
  </ul>
  <main>
