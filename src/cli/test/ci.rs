//! Results in the forms that CI systems read: GitHub's workflow commands, and JUnit XML.

use super::{Outcome, Status};

/// The log, and then an annotation for each failure.
pub fn annotated(log: &str, tests: &[Outcome]) -> String {
    // The log quotes programs and screens, in which the runner must not find commands.
    let mut token = format!("plus4-log-{:08x}", crc32fast::hash(log.as_bytes()));
    while log.contains(&token) {
        token.push('x');
    }
    let failures =
        tests.iter().filter(|test| matches!(test.status, Status::Failed | Status::Error));
    let annotations: String = failures.map(annotation).collect();
    format!("::stop-commands::{token}\n{log}::{token}::\n{annotations}")
}

fn annotation(test: &Outcome) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let (file, row) = &test.blame;
    let file = crate::cli::output::shown(file.strip_prefix(".").unwrap_or(file));
    let file = property(&file.replace(std::path::MAIN_SEPARATOR, "/"));
    let line = row.map(|row| format!(",line={row}")).unwrap_or_default();
    let title = property(&format!("plus4 test {}", test.file));
    format!("::error file={file}{line},title={title}::{}\n", data(&test.notes()))
}

pub fn junit(tests: &[Outcome]) -> String {
    let count = |status| tests.iter().filter(|test| test.status == status).count();
    let (all, failures, errors) = (tests.len(), count(Status::Failed), count(Status::Error));
    let counts = format!(r#"name="plus4" tests="{all}" failures="{failures}" errors="{errors}""#);
    let cases: String = tests.iter().map(case).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite {counts}>\n\
         {cases}  </testsuite>\n</testsuites>\n"
    )
}

fn case(test: &Outcome) -> String {
    let file = escaped(&test.file);
    let start = format!(r#"    <testcase classname="plus4" name="{file}" file="{file}""#);
    let element = match test.status {
        Status::Passed | Status::Updated => return start + "/>\n",
        Status::Failed => "failure",
        Status::Error => "error",
    };
    let notes = escaped(&test.notes());
    let message = notes.lines().next().unwrap_or_default();
    format!(
        "{start}>\n      <{element} message=\"{message}\">{notes}</{element}>\n    </testcase>\n"
    )
}

/// XML has no way at all to write most control characters.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '"' => format!("&#{};", u32::from(c)),
        '\0'..='\t' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => "\u{fffd}".into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}
