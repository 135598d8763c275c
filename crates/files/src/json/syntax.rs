//! The syntax of JSON, read from a stream.
//!
//! Unlike `serde_json`, this keeps the line of every value, can go on after a damaged line, and
//! takes what Python and people write: `NaN`, `Infinity` and trailing commas.

use std::ops::Range;

use crate::decode;
use crate::error::{Error, excerpt};
use crate::source::ByteReader;

/// The most arrays and objects inside one another.
const DEEPEST_NESTING: usize = 32;

/// The most memory, in bytes, for one value that is held whole. An array of rows is read
/// row by row, so this does not limit it.
const LARGEST_OBJECT: usize = 128 << 20;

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
    pub(super) fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    /// Forgets the value at `index`, which is the last that was read.
    pub(super) fn remove(&mut self, index: usize) {
        self.text.truncate(self.slots[index].key.start as usize);
        self.slots.truncate(index);
    }

    fn text(&self, range: &Range<u32>) -> &str {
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
    pub(crate) fn text(self) -> &'a str {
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

/// Reads values into its tree. The caller can step through an array or object item by item.
pub(super) struct Parser<'a> {
    pub(super) source: ByteReader<'a>,
    pub(super) tree: Tree,
    /// Whether the end of the line ends the value, as in JSON Lines.
    within_line: bool,
    /// How many arrays and objects have begun and not ended.
    depth: usize,
    /// Whether the innermost of them has had an item.
    has_items: bool,
    token: Vec<u8>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: ByteReader<'a>) -> Self {
        let (tree, token) = Default::default();
        Self { source, tree, within_line: false, depth: 0, has_items: false, token }
    }

    /// Forgets all values, and sets whether the next one has to end on its line.
    pub(super) fn reset(&mut self, within_line: bool) {
        self.tree.slots.clear();
        self.tree.text.clear();
        (self.depth, self.within_line) = (0, within_line);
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

    /// Begins the next value, and returns its index. A scalar is read whole. Of an array or an
    /// object, only the opening bracket is read.
    pub(super) fn begin(&mut self, key: Option<Range<u32>>) -> Result<usize, Error> {
        let (key, index) = (key.unwrap_or_else(|| self.tree.store("")), self.tree.slots.len());
        let (kind, text) = match self.peek()? {
            Some(b'[') => (Kind::Array, 0..0),
            Some(b'{') => (Kind::Object, 0..0),
            Some(b'"') => (Kind::Scalar, self.string()?),
            _ => (Kind::Scalar, self.word()?),
        };
        let line = self.source.line();
        self.tree.slots.push(Slot { kind, line, key, text, end: index as u32 + 1 });
        if kind != Kind::Scalar {
            self.source.consume(1);
            (self.depth, self.has_items) = (self.depth + 1, false);
        }
        if self.depth > DEEPEST_NESTING {
            let cause =
                format!("the JSON is nested deeper than the limit of {DEEPEST_NESTING} levels");
            return Err(Error::at(line, format!("{cause}; save a plain array of rows")));
        }
        self.check_size().map(|()| index)
    }

    /// Begins the next item of the value at `parent`, and returns its index. If there is none, the
    /// value ends. A scalar has no items.
    pub(super) fn next_item(&mut self, parent: usize) -> Result<Option<usize>, Error> {
        let closer = match self.tree.slots[parent].kind {
            Kind::Scalar => return Ok(None),
            Kind::Array => b']',
            Kind::Object => b'}',
        };
        let is_separated = !std::mem::replace(&mut self.has_items, true) || self.eat(b',')?;
        if self.eat(closer)? {
            self.tree.slots[parent].end = self.tree.slots.len() as u32;
            self.depth -= 1;
            return Ok(None);
        }
        if !is_separated {
            return Err(self.expected(&format!("a comma or {}", char::from(closer))));
        }
        let key = (closer == b'}').then(|| self.key()).transpose()?;
        self.begin(key).map(Some)
    }

    /// Reads the rest of the value at `index`.
    pub(super) fn finish(&mut self, index: usize) -> Result<(), Error> {
        while let Some(item) = self.next_item(index)? {
            self.finish(item)?;
        }
        Ok(())
    }

    /// Reads a key and its colon.
    fn key(&mut self) -> Result<Range<u32>, Error> {
        if self.peek()? != Some(b'"') {
            return Err(self.expected("a key in double quotes"));
        }
        let key = self.string()?;
        if self.eat(b':')? { Ok(key) } else { Err(self.expected("a colon")) }
    }

    /// A number or a bare word. Whether it is valid is decided later, with its column.
    fn word(&mut self) -> Result<Range<u32>, Error> {
        self.take_while(|byte| byte.is_ascii_alphanumeric() || b".+-/*^()%".contains(&byte))?;
        if self.token.is_empty() {
            return Err(self.expected("a value"));
        }
        Ok(self.tree.store(&decode::text(&self.token)))
    }

    /// A string, whose opening quote comes next.
    fn string(&mut self) -> Result<Range<u32>, Error> {
        self.source.consume(1);
        let (mut is_escaped, mut has_escapes) = (false, false);
        self.take_while(|byte| {
            let is_inside = byte != b'\n' && (byte != b'"' || is_escaped);
            is_escaped = byte == b'\\' && !is_escaped;
            has_escapes |= is_escaped;
            is_inside
        })?;
        if !self.eat_all(b"\"")? {
            return Err(self.fault("a string is not closed; complete or remove it".into()));
        }
        let raw = decode::text(&self.token);
        // A string with a faulty escape stays as written. It then matches no number or column name.
        let unescaped: Option<String> =
            has_escapes.then(|| serde_json::from_str(&format!("\"{raw}\"")).ok()).flatten();
        Ok(self.tree.store(unescaped.as_deref().unwrap_or(&raw)))
    }

    /// Consumes bytes while they are `wanted`, and makes them the token. A line end must not be wanted.
    fn take_while(&mut self, mut wanted: impl FnMut(u8) -> bool) -> Result<(), Error> {
        self.token.clear();
        loop {
            let ahead = self.source.ahead()?;
            let end = ahead.iter().position(|&byte| !wanted(byte));
            let length = end.unwrap_or(ahead.len());
            self.token.extend_from_slice(&ahead[..length]);
            self.source.consume(length);
            if end.is_some() || length == 0 {
                return Ok(());
            }
            self.check_size()?;
        }
    }

    fn check_size(&self) -> Result<(), Error> {
        let Tree { slots, text } = &self.tree;
        if size_of_val(&slots[..]) + text.len().max(self.token.len()) <= LARGEST_OBJECT {
            return Ok(());
        }
        let cause =
            format!("a JSON value takes more than the limit of {} MiB", LARGEST_OBJECT >> 20);
        let fix = "save an array of rows or JSON Lines, which may have any length";
        Err(Error::at(self.source.line(), format!("{cause}; {fix}")))
    }

    /// The error for finding anything but `what` next.
    fn expected(&self, what: &str) -> Error {
        // `peek` has just filled the buffer.
        let rest = self.source.buffered().split(|&byte| byte == b'\n').next().unwrap_or(&[]);
        self.fault(match excerpt(&decode::text(rest)).as_str() {
            "" => format!("the JSON ends where {what} should follow; write it again in full"),
            found => format!("the JSON has {found:?} where {what} should be; correct it"),
        })
    }

    fn fault(&self, cause: String) -> Error {
        Error::Syntax { line: self.source.line(), cause }
    }
}
