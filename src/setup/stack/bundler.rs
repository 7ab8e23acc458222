//! The tools that build an app, and how each takes the plugin.

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
pub enum Bundler {
    // Frameworks come first, since they bring the other two with them.
    Next,
    Nuxt,
    Vite,
    #[strum(to_string = "webpack")]
    Webpack,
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
    /// Its npm package, which also names its config file.
    pub fn package(self) -> &'static str {
        match self {
            Self::Next => "next",
            Self::Nuxt => "nuxt",
            Self::Vite => "vite",
            Self::Webpack => "webpack",
        }
    }

    /// The module in `web/plugins`.
    pub fn plugin(self) -> &'static str {
        if self == Self::Nuxt { Self::Vite.package() } else { self.package() }
    }

    pub fn hook(self) -> Hook {
        match self {
            Self::Vite => Hook::List(&["plugins"]),
            Self::Nuxt => Hook::List(&["vite", "plugins"]),
            Self::Next | Self::Webpack => Hook::Wrapper,
        }
    }

    pub fn config_names(self) -> [String; 6] {
        ["js", "mjs", "ts", "cjs", "mts", "cts"].map(|extension| format!("{}.config.{extension}", self.package()))
    }
}
