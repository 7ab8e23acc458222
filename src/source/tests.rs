use super::*;

#[test]
fn html_is_stamped_by_editor_positions() {
    let html = "\u{feff}<p>😀<b>x</b>\r\n<title>t</title>\r<BR/>";
    let stamped = String::from_utf8(stamp_html("a.html", html.as_bytes())).unwrap();
    let locations: Vec<_> = stamped.split('"').filter(|part| part.starts_with("a.html")).collect();
    assert_eq!(locations, ["a.html:1:0", "a.html:1:5", "a.html:3:0"]);
}
