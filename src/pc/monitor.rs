//! A monitor decides what colour each value that an adapter scans out has on the glass.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use embedded_graphics::geometry::{OriginDimensions, Size};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use serde::Deserialize;

use super::video::{Adapter, Video};

/// It holds red, green and blue.
pub type Rgb = [u8; 3];

/// A palette is a dozen lines; anything much longer is another kind of file.
pub const MAX_PALETTE_BYTES: usize = 16 * 1024;
const VERSION: u32 = 1;

const PHOSPHORS: [(&str, &str); 3] = [
    ("green", include_str!("../../palettes/green.toml")),
    ("amber", include_str!("../../palettes/amber.toml")),
    ("paper-white", include_str!("../../palettes/paper-white.toml")),
];
const EGA: (&str, &str) = ("ega", include_str!("../../palettes/ega.toml"));
const CGA: &str = include_str!("../../palettes/cga.toml");

/// A frame is one scan-out, ready to show or save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub size: Size,
    /// They go row by row, and each is an index into `colors`.
    pub pixels: Vec<u8>,
    pub colors: Vec<Rgb>,
}

/// This brings a frame up to date. A clock's tick changes a few rows, and costs no more than those.
pub enum FrameChange {
    Whole(Frame),
    /// Each row has its number and its new pixels.
    Rows(Vec<(usize, Vec<u8>)>),
}

impl Frame {
    pub fn new(video: &Video, monitor: &Monitor) -> Self {
        let colors = match video.text() {
            Some(_) => monitor.text_colors(video.adapter()),
            None => monitor.colors(video.adapter()),
        };
        Self { size: video.size(), pixels: video.scan_out(), colors }
    }

    /// Makes the change, and says of each row whether it now looks different.
    pub fn apply(&mut self, change: FrameChange) -> Vec<bool> {
        let width = self.size.width as usize;
        match change {
            FrameChange::Whole(new) => {
                let old = std::mem::replace(self, new);
                if (old.size, &old.colors) != (self.size, &self.colors) {
                    return vec![true; self.size.height as usize];
                }
                let pairs = old.pixels.chunks_exact(width).zip(self.pixels.chunks_exact(width));
                pairs.map(|(old, new)| old != new).collect()
            }
            FrameChange::Rows(rows) => {
                let mut differs = vec![false; self.size.height as usize];
                for (y, pixels) in rows {
                    self.pixels[y * width..][..width].copy_from_slice(&pixels);
                    differs[y] = true;
                }
                differs
            }
        }
    }

    /// Returns the picture as a PNG file, at the adapter's own size.
    pub fn png(&self) -> Vec<u8> {
        let rgb: Vec<u8> =
            self.pixels.iter().flat_map(|value| self.colors[usize::from(*value)]).collect();
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(&rgb, self.size.width, self.size.height, ExtendedColorType::Rgb8)
            .expect("writing to memory cannot fail");
        png
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monitor {
    /// These are unlit and lit, for an adapter with one bit a pixel.
    two: [Rgb; 2],
    /// These are unlit, normal and bright, for Hercules' text.
    three: [Rgb; 3],
    sixteen: [Rgb; 16],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PaletteError {
    #[error("line {line}: {reason}")]
    Syntax { line: usize, reason: String },
    #[error("the palette is of version {0}, and this program reads version {VERSION}; upgrade it")]
    Newer(u32),
    #[error("a palette has either a line like normal = \"#FFAE18\" or a list of 16 colors")]
    Shape,
    #[error("the palette's foreground is its background, so nothing would show; change one")]
    Blank,
    #[error("a palette is at most {MAX_PALETTE_BYTES} bytes long; is this the right file?")]
    TooLong,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Hex(Rgb);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a color; write six hex digits, like \"#FFAE18\"")]
struct NotAColor(String);

impl TryFrom<String> for Hex {
    type Error = NotAColor;

    fn try_from(text: String) -> Result<Self, NotAColor> {
        let digits = text.trim().trim_start_matches('#');
        let well_formed = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if well_formed => Ok(Self([red, green, blue])),
            _ => Err(NotAColor(text)),
        }
    }
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PaletteFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    background: Option<Hex>,
    normal: Option<Hex>,
    bright: Option<Hex>,
    colors: Option<Vec<Hex>>,
}

#[derive(Deserialize)]
struct CgaFile {
    foregrounds: Vec<(String, Hex)>,
}

struct BuiltIn {
    name: String,
    /// The monitor is offered only with this adapter, if one is named.
    only_for: Option<Adapter>,
    monitor: Monitor,
}

static BUILT_IN: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let from_file = |(name, text): (&str, &str), only_for| BuiltIn {
        name: name.to_owned(),
        only_for,
        monitor: Monitor::parse(text).expect("the built-in palettes are well formed"),
    };
    let cga: CgaFile = toml::from_str(CGA).expect("the built-in palettes are well formed");
    let sixteen: [Rgb; 16] = std::array::from_fn(|index| cga.foregrounds[index].1.0);
    let foregrounds = cga.foregrounds.into_iter().skip(1).map(|(name, Hex(lit))| BuiltIn {
        name,
        only_for: Some(Adapter::Cga),
        monitor: Monitor { two: [sixteen[0], lit], ..Monitor::color(sixteen) },
    });
    let phosphors = PHOSPHORS.map(|file| from_file(file, None));
    [from_file(EGA, Some(Adapter::Ega))].into_iter().chain(phosphors).chain(foregrounds).collect()
});

impl Monitor {
    /// Finds a built-in monitor. Case and separators don't matter, and `cga-` may be left off.
    pub fn named(name: &str) -> Option<Self> {
        let letters = |name: &str| {
            name.to_ascii_lowercase().replace(['-', '_', ' '], "").replace("grey", "gray")
        };
        let wanted = letters(name);
        let find = |wanted: &str| BUILT_IN.iter().find(|known| letters(&known.name) == wanted);
        let found = find(&wanted).or_else(|| find(&format!("cga{wanted}")));
        found.map(|known| known.monitor.clone())
    }

    /// Lists the built-in monitors that suit the adapter, its default first.
    pub fn names_for(adapter: Adapter) -> Vec<&'static str> {
        let suited =
            BUILT_IN.iter().filter(|known| known.only_for.is_none_or(|only| only == adapter));
        let mut names: Vec<_> = suited.map(|known| known.name.as_str()).collect();
        names.sort_by_key(|name| *name != Self::default_name_for(adapter));
        names
    }

    pub const fn default_name_for(adapter: Adapter) -> &'static str {
        match adapter {
            Adapter::Cga => "cga-white",
            Adapter::Hercules => "amber",
            Adapter::Ega => "ega",
        }
    }

    pub fn default_for(adapter: Adapter) -> Self {
        Self::named(Self::default_name_for(adapter)).expect("the defaults are built in")
    }

    /// Reads a palette file, which is like those in `palettes/`.
    pub fn parse(text: &str) -> Result<Self, PaletteError> {
        if text.len() > MAX_PALETTE_BYTES {
            return Err(PaletteError::TooLong);
        }
        // Editors add a byte-order mark, DOS a Ctrl-Z, and old Macs end lines with CR alone.
        let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A');
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let syntax = |error: toml::de::Error| {
            let before = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(before).filter(|byte| *byte == b'\n').count();
            PaletteError::Syntax { line, reason: error.message().to_owned() }
        };
        let Versioned { version } = toml::from_str(&text).map_err(syntax)?;
        if let Some(newer) = version.filter(|version| *version > VERSION) {
            return Err(PaletteError::Newer(newer));
        }
        let monitor = match toml::from_str(&text).map_err(syntax)? {
            PaletteFile { background, normal: Some(normal), bright, colors: None, .. } => {
                let background = background.map_or([0; 3], |color| color.0);
                Self::monochrome(background, normal.0, bright.unwrap_or(normal).0)
            }
            PaletteFile {
                background: None,
                normal: None,
                bright: None,
                colors: Some(list),
                ..
            } => {
                let list: [Hex; 16] = list.try_into().map_err(|_| PaletteError::Shape)?;
                Self::color(list.map(|color| color.0))
            }
            _ => return Err(PaletteError::Shape),
        };
        if monitor.two[0] == monitor.two[1] { Err(PaletteError::Blank) } else { Ok(monitor) }
    }

    fn color(sixteen: [Rgb; 16]) -> Self {
        let [black, gray, white] = [0, 7, 15].map(|index| sixteen[index]);
        Self { two: [black, white], three: [black, gray, white], sixteen }
    }

    /// Makes a monitor of one phosphor, on which EGA's colours become shades.
    fn monochrome(background: Rgb, normal: Rgb, bright: Rgb) -> Self {
        /// These are in percent of normal, in the order of the colours' luma.
        const SHADES: [u32; 15] = [0, 22, 56, 62, 34, 40, 46, 80, 38, 52, 88, 92, 66, 72, 100];
        let shade = |percent: u32| {
            std::array::from_fn(|channel| {
                let (unlit, lit) = (u32::from(background[channel]), u32::from(normal[channel]));
                ((unlit * (100 - percent) + lit * percent) / 100) as u8
            })
        };
        let sixteen = std::array::from_fn(|ink| SHADES.get(ink).copied().map_or(bright, shade));
        Self { two: [background, normal], three: [background, normal, bright], sixteen }
    }

    /// Returns the colour of each value that a text mode scans out.
    pub fn text_colors(&self, adapter: Adapter) -> Vec<Rgb> {
        if adapter == Adapter::Hercules { self.three.to_vec() } else { self.sixteen.to_vec() }
    }

    /// Returns the colour of each value that a graphics mode scans out: two, or on EGA sixteen.
    pub fn colors(&self, adapter: Adapter) -> Vec<Rgb> {
        if adapter.has_color() { self.sixteen.to_vec() } else { self.two.to_vec() }
    }
}
