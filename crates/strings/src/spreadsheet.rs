//! Writing CSV whose cells stay text in a spreadsheet.

/// Words that a spreadsheet takes for part of a number or a time, or for a truth value.
const CONVERTED: [&str; 5] = ["e", "am", "pm", "true", "false"];

/// The file for these rows. Without its mark, Excel would not read it as UTF-8.
pub fn file(rows: &str) -> String {
    format!("{}{rows}", if rows.is_ascii() { "" } else { "\u{FEFF}" })
}

/// A cell that stays text. An apostrophe goes before any that might become a formula or a number.
pub fn cell(text: &str) -> String {
    let is_converted = |word: &str| CONVERTED.contains(&&*word.to_lowercase());
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula || !text.is_empty() && words.all(is_converted) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn what_a_spreadsheet_would_convert_gets_an_apostrophe() {
        for text in ["=SUM(A1)", " +5V", "-x", "@cmd", "470", "0805", "1E3", "1/4", "TRUE", "5%"] {
            assert_eq!(cell(text), format!("\"'{text}\""));
        }
    }

    #[test]
    fn other_text_is_only_quoted() {
        for text in ["10k", "74HC42", "100nF", "R1 R2", "a, b", ""] {
            assert_eq!(cell(text), format!("\"{text}\""));
        }
        assert_eq!(cell(r#"a",=b"#), r#""a"",=b""#);
    }
}
