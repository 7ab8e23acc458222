<?php
require 'Illuminate/View/autoload.php';

use Illuminate\Container\Container;
use Illuminate\View\{Compilers\BladeCompiler, Engines, Factory, FileViewFinder};

function __($message) { return $message; }

$files = new Illuminate\Filesystem\Filesystem();
$files->ensureDirectoryExists('.cache');
$engines = new Engines\EngineResolver();
$engines->register('blade', fn () => new Engines\CompilerEngine(new BladeCompiler($files, '.cache'), $files));
$views = new Factory($engines, new FileViewFinder($files, ['views']), new Illuminate\Events\Dispatcher());
$container = Container::getInstance();
$views->setContainer($container);
$container->instance('view', $views);
$container->instance(Illuminate\Contracts\View\Factory::class, $views);
$container->instance(Illuminate\Contracts\Foundation\Application::class, new class {
    public function getNamespace() { return 'App\\'; }
});
echo $views->make($argv[1], (array) json_decode(stream_get_contents(STDIN)))->render();
