//! The tools that build an app, and how each takes the plugin.

/// Holds Storybook's config, and so its shim.
pub const STORYBOOK_FOLDER: &str = ".storybook";

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
pub enum Bundler {
    // Frameworks come first, since they bring the others with them.
    Next,
    Nuxt,
    Astro,
    Rsbuild,
    Vite,
    Rspack,
    #[strum(to_string = "webpack")]
    Webpack,
    Storybook,
}

/// Where `remarq(…)` goes in a build config.
#[derive(Clone, Copy, Debug)]
pub enum Hook {
    /// Into the list of plugins under these keys.
    List(&'static [&'static str]),
    /// Around what the config exports.
    Wrapper,
}

impl Bundler {
    pub fn package(self) -> &'static str {
        match self {
            Self::Rsbuild => "@rsbuild/core",
            Self::Rspack => "@rspack/cli",
            _ => self.name(),
        }
    }

    /// The module in `web/plugins`.
    pub fn plugin(self) -> &'static str {
        match self {
            Self::Nuxt => Self::Vite.name(),
            Self::Rspack => Self::Webpack.name(),
            _ => self.name(),
        }
    }

    pub fn hook(self) -> Hook {
        match self {
            Self::Vite | Self::Rsbuild => Hook::List(&["plugins"]),
            Self::Astro => Hook::List(&["integrations"]),
            Self::Nuxt => Hook::List(&["vite", "plugins"]),
            Self::Next | Self::Rspack | Self::Webpack | Self::Storybook => Hook::Wrapper,
        }
    }

    pub fn config_name(self, extension: &str) -> String {
        if self == Self::Storybook {
            format!("main.{extension}")
        } else {
            format!("{}.config.{extension}", self.name())
        }
    }

    pub fn config_names(self) -> [String; 6] {
        ["js", "mjs", "ts", "cjs", "mts", "cts"].map(|extension| self.config_name(extension))
    }

    /// Whether its defaults make a dev server.
    pub fn works_without_config(self) -> bool {
        !matches!(self, Self::Rspack | Self::Webpack | Self::Storybook)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Next => "next",
            Self::Nuxt => "nuxt",
            Self::Astro => "astro",
            Self::Rsbuild => "rsbuild",
            Self::Vite => "vite",
            Self::Rspack => "rspack",
            Self::Webpack => "webpack",
            Self::Storybook => "storybook",
        }
    }
}
