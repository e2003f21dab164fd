//! GML: nested lists of keys and values, as in `graph [ node [ id 1 ] edge [ source 1 target 2 ] ]`.

use std::borrow::Cow;

use super::Settings;
use super::attributes::{Element, Graph};
use crate::Result;
use crate::io::read::columns::Hints;
use crate::io::read::network::Network;
use crate::io::text::{Text, shown};

#[derive(Clone, Copy)]
enum Token<'a> {
    Open,
    Close,
    Word(&'a str),
    Quoted(&'a str),
}

struct Tokens<'a> {
    text: &'a Text,
    rest: &'a str,
    /// Where the last token starts.
    start: usize,
}

impl<'a> Tokens<'a> {
    fn next(&mut self) -> Result<Option<Token<'a>>> {
        self.rest = self.rest.trim_ascii_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.split_once('\n').unwrap_or_default().1.trim_ascii_start();
        }
        self.start = self.text.content.len() - self.rest.len();
        let (token, rest) = match self.rest.as_bytes().first() {
            None => return Ok(None),
            Some(b'[') => (Token::Open, &self.rest[1..]),
            Some(b']') => (Token::Close, &self.rest[1..]),
            Some(b'"') => {
                let unclosed = || self.text.error_at(self.start, "a quotation mark is never closed");
                let (value, rest) = self.rest[1..].split_once('"').ok_or_else(unclosed)?;
                (Token::Quoted(value), rest)
            }
            Some(_) => {
                let end =
                    self.rest.bytes().position(|byte| byte.is_ascii_whitespace() || b"[]\"".contains(&byte));
                let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
                (Token::Word(word), rest)
            }
        };
        self.rest = rest;
        Ok(Some(token))
    }
}

pub(super) fn read(text: &Text, hints: Hints, settings: &Settings) -> Result<Network> {
    let mut tokens = Tokens { text, rest: &text.content, start: 0 };
    let (mut graph, mut element) = (Graph::new(text, hints, settings), Element::default());
    let mut open: Vec<&str> = Vec::new();
    let (mut graphs, mut is_directed) = (0, false);
    let is = |key: &str, word: &str| key.eq_ignore_ascii_case(word);
    while let Some(token) = tokens.next()? {
        let at = tokens.start;
        let key = match token {
            Token::Word(key) if key.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') => {
                key
            }
            Token::Close if !open.is_empty() => {
                let get = |key| element.get(key).unwrap_or_default();
                match open[..] {
                    [_, kind] if is(kind, "node") => {
                        graph.add_node(&element, get("id"), &["name", "label"])?
                    }
                    [_, kind] if is(kind, "edge") => {
                        graph.add_edge(&element, [get("source"), get("target")], is_directed, None)?
                    }
                    _ => {}
                }
                open.pop();
                continue;
            }
            _ => {
                return Err(text.error_at(
                    at,
                    "expected a GML key; is a value, a bracket or a quotation mark missing before it?",
                ));
            }
        };
        let value = match tokens.next()? {
            Some(Token::Word(word)) => Cow::Borrowed(word),
            // A bare ampersand is common, and is itself.
            Some(Token::Quoted(quoted)) => quick_xml::escape::unescape(quoted).unwrap_or(quoted.into()),
            Some(Token::Open) => {
                open.push(key);
                graph.check_depth(at, open.len())?;
                graphs += usize::from(open.len() == 1 && is(key, "graph"));
                if graphs > 1 {
                    return Err(
                        text.error_at(at, "a second graph starts here; put each layer in a file of its own")
                    );
                }
                if open.len() == 2 {
                    element.start = at;
                    element.attributes.clear();
                }
                continue;
            }
            _ => {
                return Err(
                    text.error_at(at, format!("the key {} has no value; is the file cut short?", shown(key)))
                );
            }
        };
        match open.len() {
            1 if is(key, "directed") => is_directed = value == "1",
            2 => element.attributes.push((key.into(), value)),
            _ => {}
        }
    }
    match open.last() {
        Some(key) => Err(text.error_at(
            tokens.start,
            format!("the list {} is never closed; is the file cut short?", shown(key)),
        )),
        None => graph.finish("GML"),
    }
}
