//! Server-sent events, read so that each keeps its bytes.

/// One block of a stream, up to its blank line. It may hold only a comment.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Event {
    /// Its lines as they came, each ended by a line feed, and then the blank one.
    pub bytes: Vec<u8>,
}

impl Event {
    /// One with this `data`, and an `event` field unless `name` is empty.
    pub fn new(name: &str, data: &[u8]) -> Self {
        let bytes = if name.is_empty() { String::new() } else { format!("event: {name}\n") };
        Self { bytes: bytes.into() }.with_data(data)
    }

    /// The last value of a field, such as `event` or `id`.
    pub fn field(&self, name: &str) -> Option<&[u8]> {
        self.lines().filter_map(|line| value(line, name)).last()
    }

    /// Its `data` lines, joined by line feeds.
    pub fn data(&self) -> Vec<u8> {
        self.lines().filter_map(|line| value(line, "data")).collect::<Vec<_>>().join(&b'\n')
    }

    /// The same, with other `data`.
    pub fn with_data(&self, data: &[u8]) -> Self {
        let mut bytes = Vec::new();
        for line in self.lines().filter(|line| value(line, "data").is_none()) {
            bytes.extend([line, b"\n"].concat());
        }
        for line in data.split(|byte| matches!(byte, b'\n' | b'\r')) {
            bytes.extend([b"data: ", line, b"\n"].concat());
        }
        bytes.push(b'\n');
        Self { bytes }
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.split(|byte| *byte == b'\n').filter(|line| !line.is_empty())
    }
}

fn value<'a>(line: &'a [u8], name: &str) -> Option<&'a [u8]> {
    match line.strip_prefix(name.as_bytes())? {
        [] => Some(&[]),
        [b':', b' ', value @ ..] | [b':', value @ ..] => Some(value),
        _ => None,
    }
}

/// Finds the same events wherever a stream is cut. An unfinished last one is never given.
#[derive(Debug, Default)]
pub struct Decoder {
    held: Vec<u8>,
    follows_return: bool,
    has_begun: bool,
}

impl Decoder {
    /// The events that `chunk` completes.
    pub fn push(&mut self, mut chunk: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        while !chunk.is_empty() {
            if std::mem::take(&mut self.follows_return) {
                chunk = chunk.strip_prefix(b"\n").unwrap_or(chunk);
            }
            let end = memchr::memchr2(b'\n', b'\r', chunk).unwrap_or(chunk.len());
            let (text, rest) = chunk.split_at(end);
            self.held.extend_from_slice(text);
            let Some((ending, rest)) = rest.split_first() else { break };
            (self.follows_return, chunk) = (*ending == b'\r', rest);
            events.extend(self.end_line());
        }
        events
    }

    /// The length of the unfinished event, which the reader must bound.
    pub fn held_bytes(&self) -> usize {
        self.held.len()
    }

    fn end_line(&mut self) -> Option<Event> {
        const BOM: &[u8] = "\u{feff}".as_bytes();
        if !std::mem::replace(&mut self.has_begun, true) && self.held.starts_with(BOM) {
            self.held.drain(..BOM.len());
        }
        let is_blank = *self.held.last()? == b'\n';
        self.held.push(b'\n');
        is_blank.then(|| Event { bytes: std::mem::take(&mut self.held) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_are_the_same_for_every_line_ending_and_cut() {
        let stream = "\u{feff}data: é\ndata:b\nid: 1\n\n\n: note\n\nevent: x\ndata\n\ndata: half\n";
        let expected = ["data: é\ndata:b\nid: 1\n\n", ": note\n\n", "event: x\ndata\n\n"]
            .map(|text| Event { bytes: text.into() });
        for ending in ["\n", "\r\n", "\r"] {
            let stream = stream.replace('\n', ending);
            for size in 1..=stream.len() {
                let mut decoder = Decoder::default();
                let events = stream.as_bytes().chunks(size).flat_map(|it| decoder.push(it));
                assert_eq!(events.collect::<Vec<_>>(), expected);
            }
        }
        let [first, ..] = expected;
        assert_eq!((first.data(), first.field("id")), ("é\nb".into(), Some(&b"1"[..])));
        assert_eq!(first.with_data(b"1\r2").bytes, b"id: 1\ndata: 1\ndata: 2\n\n");
    }
}
