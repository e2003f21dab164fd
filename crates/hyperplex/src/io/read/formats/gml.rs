//! GML: nested lists of keys and values, as in `graph [ node [ id 1 ] edge [ source 1 target 2 ] ]`.

use std::borrow::Cow;

use super::attributes::{Element, Graphs};
use crate::Result;
use crate::io::read::columns::Hints;
use crate::io::read::network::Network;
use crate::io::read::options::Settings;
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
    let (mut graphs, mut element) = (Graphs::new(text, hints, settings), Element::default());
    let mut open: Vec<&str> = Vec::new();
    let mut name = Cow::Borrowed("");
    let is = |key: &str, word: &str| key.eq_ignore_ascii_case(word);
    while let Some(token) = tokens.next()? {
        let at = tokens.start;
        let key = match token {
            Token::Word(key) if key.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') => {
                key
            }
            Token::Close if !open.is_empty() => {
                let mut take = |key: &str| {
                    let place = element.attributes.iter().position(|(name, _)| is(name, key));
                    place.map(|place| element.attributes.remove(place).1).unwrap_or_default()
                };
                match open[..] {
                    [_, kind] if is(kind, "node") => {
                        element.ids[0] = take("id");
                        graphs.add_node(&element, &["name", "igraphnxname", "label"])?
                    }
                    [_, kind] if is(kind, "edge") => {
                        element.ids = ["source", "target"].map(take);
                        graphs.add_edge(&element)?
                    }
                    [kind] if is(kind, "graph") => {
                        element.is_directed = false;
                        graphs.end_graph(&std::mem::take(&mut name))?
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
            Some(Token::Quoted(quoted)) => html_escape::decode_html_entities(quoted),
            Some(Token::Open) => {
                open.push(key);
                graphs.check_depth(at, open.len())?;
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
            1 if is(key, "directed") => element.is_directed = value == "1",
            1 if is(key, "name") || is(key, "label") => name = value,
            2 => element.attributes.push((key.into(), value)),
            _ => {}
        }
    }
    match open.last() {
        Some(key) => Err(text.error_at(
            tokens.start,
            format!("the list {} is never closed; is the file cut short?", shown(key)),
        )),
        None => graphs.finish("GML"),
    }
}
