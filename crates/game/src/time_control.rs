//! How much time each seat has.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const UNITS: [(&str, u64); 5] =
    [("d", 86_400_000), ("h", 3_600_000), ("m", 60_000), ("ms", 1), ("s", 1_000)];
const LONGEST_MS: u64 = 30 * 86_400_000;

/// A base, and an increment for each turn. It is written `5+3`, in minutes and seconds, or with
/// units: `90s+500ms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TimeControl {
    /// What each seat starts with.
    pub base_ms: u64,
    /// What it gains with each turn.
    #[serde(default)]
    pub increment_ms: u64,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let ms = |part: &str, plain: u64| {
            let part = part.to_ascii_lowercase().replace(',', ".");
            let with_unit =
                UNITS.iter().find_map(|&(unit, ms)| Some((part.strip_suffix(unit)?, ms)));
            let (number, unit) = with_unit.unwrap_or((&part, plain));
            let ms = number.parse::<f64>().ok()? * unit as f64;
            (0.0..=LONGEST_MS as f64).contains(&ms).then_some(ms.round() as u64)
        };
        // In a link that was typed by hand, the plus has become a space.
        let parts: Vec<&str> = text.split(['+', ' ']).filter(|part| !part.is_empty()).collect();
        let both = match parts[..] {
            [base] => ms(base, 60_000).zip(Some(0)),
            [base, increment] => ms(base, 60_000).zip(ms(increment, 1_000)),
            _ => None,
        };
        let both = both.filter(|&(base_ms, _)| base_ms >= 1_000);
        both.map(|(base_ms, increment_ms)| Self { base_ms, increment_ms }).ok_or_else(|| {
            format!(
                "a clock is minutes and seconds a turn, such as 5+3 or 90s+500ms, with a base \
                 from a second to 30 days, not `{text:.60}`"
            )
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |ms: u64, plain: u64| match ms {
            _ if ms.is_multiple_of(plain) => (ms / plain).to_string(),
            _ if ms.is_multiple_of(1_000) => format!("{}s", ms / 1_000),
            _ => format!("{ms}ms"),
        };
        write!(f, "{}+{}", part(self.base_ms, 60_000), part(self.increment_ms, 1_000))
    }
}

#[cfg(test)]
mod tests {
    use super::TimeControl;

    #[test]
    fn a_clock_reads_as_people_write_it_and_prints_as_it_reads() {
        let written =
            [("5 + 3", "5+3"), ("5 3", "5+3"), ("1,5", "90s+0"), ("1H+250MS", "60+250ms")];
        for (text, printed) in written {
            let clock: TimeControl = text.parse().unwrap();
            assert_eq!((clock.to_string().as_str(), printed.parse()), (printed, Ok(clock)));
        }
        for text in ["", "0+3", "-1", "5+3+1", "nan", "999d", "soon"] {
            assert!(text.parse::<TimeControl>().unwrap_err().contains("such as 5+3"));
        }
    }
}
