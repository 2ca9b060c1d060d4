//! A picture in the colours that the terminal has.

use std::io::IsTerminal;

use anstyle::{AnsiColor, Color, RgbColor};
use anstyle_lossy::palette::VGA;
use turnchart_game::{Colour, Picture, Style};

use crate::output;

/// How many colours standard output shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colours {
    None,
    Sixteen,
    Indexed,
    Full,
}

impl Colours {
    /// Follows `NO_COLOR`, `CLICOLOR_FORCE`, `COLORTERM` and `TERM`.
    pub fn detect() -> Self {
        let is_shown = std::io::stdout().is_terminal()
            && anstyle_query::windows::enable_ansi_colors()
                .unwrap_or_else(anstyle_query::term_supports_color);
        let is_forced =
            std::env::var_os("CLICOLOR_FORCE").is_some_and(|on| on != "0" && !on.is_empty());
        if anstyle_query::no_color() || !(is_shown || is_forced) {
            Self::None
        } else if anstyle_query::truecolor() {
            Self::Full
        } else if std::env::var("TERM").is_ok_and(|term| term.contains("256")) {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }

    pub fn paint(self, picture: &Picture) -> String {
        let paint = |(style, text): (Style, &str)| {
            let style = self.convert(style);
            let text = output::printable(text);
            // A colour that is still on at a line's end would run to the window's edge.
            let lines = text.split('\n').map(|line| match line {
                "" => String::new(),
                _ => format!("{style}{line}{style:#}"),
            });
            lines.collect::<Vec<_>>().join("\n")
        };
        picture.spans().map(paint).collect()
    }

    fn convert(self, style: Style) -> anstyle::Style {
        let nearest = |Colour(red, green, blue)| {
            let rgb = RgbColor(red, green, blue);
            match self {
                Self::Sixteen => Color::from(anstyle_lossy::rgb_to_ansi(rgb, VGA)),
                Self::Indexed => anstyle_lossy::rgb_to_xterm(rgb).into(),
                _ => rgb.into(),
            }
        };
        let (ink, ground) = (style.ink.map(nearest), style.ground.map(nearest));
        let ink = match (ink, ground) {
            // Two colours that differ well may be nearest to two that do not.
            (Some(ink), Some(ground))
                if self == Self::Sixteen && (light(ink) - light(ground)).abs() < 50 =>
            {
                Some(
                    if light(ground) > 120 { AnsiColor::Black } else { AnsiColor::BrightWhite }
                        .into(),
                )
            }
            _ => ink,
        };
        let coloured = anstyle::Style::new().fg_color(ink).bg_color(ground);
        match self {
            Self::None => anstyle::Style::new(),
            _ if style.bold => coloured.bold(),
            _ => coloured,
        }
    }
}

/// How light a colour looks, from 0 to 255.
fn light(colour: Color) -> i32 {
    let RgbColor(red, green, blue) = anstyle_lossy::color_to_rgb(colour, VGA);
    (30 * i32::from(red) + 59 * i32::from(green) + 11 * i32::from(blue)) / 100
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ink_stays_apart_from_its_ground_with_sixteen_colours() {
        let style = Style::PLAIN.ink(Colour(200, 200, 200)).on(Colour(150, 150, 150));
        let shown = Colours::Sixteen.convert(style);
        assert_eq!(shown.get_bg_color(), Some(AnsiColor::White.into()));
        assert_eq!(shown.get_fg_color(), Some(AnsiColor::Black.into()));
    }
}
