//! The syntax of JSON, read from a stream.
//!
//! Unlike `serde_json`, this keeps the line of every value, can go on after a damaged line, and
//! takes what Python and people write: `NaN`, `Infinity` and trailing commas.

use std::ops::Range;

use crate::files::decode;
use crate::files::error::{Error, excerpt};
use crate::files::limits::{DEEPEST_NESTING, LARGEST_OBJECT};
use crate::files::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Scalar,
    Array,
    Object,
}

struct Slot {
    kind: Kind,
    line: u64,
    key: Range<u32>,
    text: Range<u32>,
    /// The index after the last of this value's descendants.
    end: u32,
}

/// JSON values in the order in which they start, in buffers that are reused from row to row.
#[derive(Default)]
pub(super) struct Tree {
    slots: Vec<Slot>,
    text: String,
}

impl Tree {
    pub(super) fn clear(&mut self) {
        self.slots.clear();
        self.text.clear();
    }

    /// Adds a value and returns its index. What is added until it is closed lies inside it.
    pub(super) fn open(&mut self, kind: Kind, key: Range<u32>, line: u64) -> Result<usize, Error> {
        if self.text.len() + self.slots.len() * size_of::<Slot>() > LARGEST_OBJECT {
            return Err(Error::LargeJson { line });
        }
        self.slots.push(Slot { kind, line, key, text: 0..0, end: self.slots.len() as u32 + 1 });
        Ok(self.slots.len() - 1)
    }

    pub(super) fn close(&mut self, index: usize) {
        self.slots[index].end = self.slots.len() as u32;
    }

    pub(super) fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    pub(super) fn text(&self, range: &Range<u32>) -> &str {
        &self.text[range.start as usize..range.end as usize]
    }

    fn store(&mut self, text: &str) -> Range<u32> {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        start..self.text.len() as u32
    }
}

/// One value of a [`Tree`].
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    tree: &'a Tree,
    index: usize,
}

impl<'a> Node<'a> {
    fn slot(self) -> &'a Slot {
        &self.tree.slots[self.index]
    }

    pub(super) fn kind(self) -> Kind {
        self.slot().kind
    }

    pub(super) fn line(self) -> u64 {
        self.slot().line
    }

    /// The key in the enclosing object, or nothing.
    pub(super) fn key(self) -> &'a str {
        self.tree.text(&self.slot().key)
    }

    /// The content of a string, the spelling of any other scalar, or a stand-in for a container.
    pub(super) fn text(self) -> &'a str {
        match self.kind() {
            Kind::Scalar => self.tree.text(&self.slot().text),
            Kind::Array => "[...]",
            Kind::Object => "{...}",
        }
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        let inside =
            move |index: usize| (index < self.slot().end as usize).then(|| self.tree.node(index));
        std::iter::successors(inside(self.index + 1), move |child| {
            inside(child.slot().end as usize)
        })
    }
}

pub(super) struct Parser<'a> {
    source: Source<'a>,
    /// Whether the end of the line ends the value, as in JSON Lines.
    pub(super) within_line: bool,
    token: Vec<u8>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        Self { source, within_line: false, token: Vec::new() }
    }

    pub(super) fn line(&self) -> u64 {
        self.source.line()
    }

    /// The next byte that is not white space, which stays unread.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Result<Option<u8>, Error> {
        match *self.source.buffered() {
            [byte @ b'!'..=b'~', ..] => Ok(Some(byte)),
            [b' ', byte @ b'!'..=b'~', ..] => {
                self.source.consume(1);
                Ok(Some(byte))
            }
            _ => self.peek_past_space(),
        }
    }

    #[inline(never)]
    fn peek_past_space(&mut self) -> Result<Option<u8>, Error> {
        loop {
            match *self.source.ahead()? {
                [] => return Ok(None),
                [b'\n', ..] if self.within_line => return Ok(None),
                [b' ' | b'\t' | b'\n', ..] => self.source.consume(1),
                [byte, ..] => return Ok(Some(byte)),
            }
        }
    }

    /// Consumes the rest of the line and returns it.
    pub(super) fn rest_of_line(&mut self) -> Result<String, Error> {
        self.source.read_line(&mut self.token)?;
        Ok(decode::text(&self.token).into_owned())
    }

    /// Consumes `bytes` if they come next.
    #[inline]
    pub(super) fn eat_all(&mut self, bytes: &[u8]) -> Result<bool, Error> {
        let found = self.source.ahead()?.starts_with(bytes);
        self.source.consume(if found { bytes.len() } else { 0 });
        Ok(found)
    }

    /// Consumes `byte` if it comes next.
    #[inline(always)]
    pub(super) fn eat(&mut self, byte: u8) -> Result<bool, Error> {
        let found = self.peek()? == Some(byte);
        self.source.consume(usize::from(found));
        Ok(found)
    }

    /// Whether another item comes before `closer`. Consumes the comma or the closer.
    pub(super) fn more(&mut self, first: bool, closer: u8) -> Result<bool, Error> {
        let separated = first || self.eat(b',')?;
        if self.eat(closer)? {
            return Ok(false);
        }
        if !separated {
            return Err(self.expected(&format!("a comma or {}", char::from(closer))));
        }
        Ok(true)
    }

    /// Reads a key and its colon.
    pub(super) fn key(&mut self, tree: &mut Tree) -> Result<Range<u32>, Error> {
        if !self.eat(b'"')? {
            return Err(self.expected("a key in double quotes"));
        }
        let key = self.string(tree)?;
        if self.eat(b':')? { Ok(key) } else { Err(self.expected("a colon")) }
    }

    /// Reads a whole value that lies inside `depth` others into `tree`.
    pub(super) fn value(
        &mut self,
        tree: &mut Tree,
        key: Range<u32>,
        depth: usize,
    ) -> Result<(), Error> {
        let kind = match self.peek()? {
            Some(b'[') => Kind::Array,
            Some(b'{') => Kind::Object,
            _ => Kind::Scalar,
        };
        let index = tree.open(kind, key, self.line())?;
        if kind == Kind::Scalar {
            let text = if self.eat(b'"')? { self.string(tree)? } else { self.word(tree)? };
            tree.slots[index].text = text;
            return Ok(());
        }
        self.source.consume(1);
        self.items(tree, index, depth + 1)
    }

    /// Reads the rest of the container at `index`, whose opening bracket is consumed.
    pub(super) fn items(
        &mut self,
        tree: &mut Tree,
        index: usize,
        depth: usize,
    ) -> Result<(), Error> {
        if depth > DEEPEST_NESTING {
            return Err(Error::DeepJson { line: self.line() });
        }
        let keyed = tree.slots[index].kind == Kind::Object;
        while self.more(tree.slots.len() == index + 1, if keyed { b'}' } else { b']' })? {
            let key = if keyed { self.key(tree)? } else { 0..0 };
            self.value(tree, key, depth)?;
        }
        tree.close(index);
        Ok(())
    }

    /// A number or a bare word. Whether it is valid is decided later, with its column.
    fn word(&mut self, tree: &mut Tree) -> Result<Range<u32>, Error> {
        self.token.clear();
        self.take_while(|byte| byte.is_ascii_alphanumeric() || b".+-/*^()%".contains(&byte))?;
        if self.token.is_empty() {
            return Err(self.expected("a value"));
        }
        Ok(tree.store(&decode::text(&self.token)))
    }

    /// The rest of a string whose opening quote is consumed.
    fn string(&mut self, tree: &mut Tree) -> Result<Range<u32>, Error> {
        let buffered = self.source.buffered();
        let plain = buffered.iter().position(|byte| matches!(byte, b'"' | b'\\' | b'\n'));
        if let Some(length) = plain.filter(|&length| buffered[length] == b'"') {
            let text = tree.store(&decode::text(&buffered[..length]));
            self.source.consume(length + 1);
            return Ok(text);
        }
        self.token.clear();
        let mut escapes = false;
        loop {
            self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'))?;
            if self.eat_all(b"\"")? {
                break;
            }
            if !self.eat_all(b"\\")? {
                return Err(self.fault("a string is not closed; complete or remove it".into()));
            }
            escapes = true;
            self.token.push(b'\\');
            if let [escaped @ (b'"' | b'\\'), ..] = *self.source.ahead()? {
                self.token.push(escaped);
                self.source.consume(1);
            }
        }
        let raw = decode::text(&self.token);
        // A string with a faulty escape stays as written. It then matches no number or column name.
        let unescaped: Option<String> =
            escapes.then(|| serde_json::from_str(&format!("\"{raw}\"")).ok()).flatten();
        Ok(tree.store(unescaped.as_deref().unwrap_or(&raw)))
    }

    /// Adds bytes to the token while they are `wanted`. `wanted` must reject a line end.
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> Result<(), Error> {
        loop {
            let ahead = self.source.ahead()?;
            let end = ahead.iter().position(|&byte| !wanted(byte));
            let length = end.unwrap_or(ahead.len());
            self.token.extend_from_slice(&ahead[..length]);
            self.source.consume(length);
            if self.token.len() > LARGEST_OBJECT {
                return Err(Error::LargeJson { line: self.line() });
            }
            if end.is_some() || length == 0 {
                return Ok(());
            }
        }
    }

    /// The error for finding anything but `what` next.
    pub(super) fn expected(&mut self, what: &str) -> Error {
        let found = match self.source.ahead() {
            Ok(ahead) => {
                excerpt(&decode::text(ahead.split(|&byte| byte == b'\n').next().unwrap_or(&[])))
            }
            Err(error) => return error,
        };
        self.fault(match found.as_str() {
            "" => format!("the JSON ends where {what} should follow; write it again in full"),
            _ => format!("the JSON has {found:?} where {what} should be; correct it"),
        })
    }

    fn fault(&self, cause: String) -> Error {
        Error::Json { line: self.line(), cause }
    }
}
