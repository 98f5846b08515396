// Package table reads rows of fields from text as people save it: separated by
// commas, semicolons, tabs or spaces, with comments, gzipped or not.
package table

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLineBytes = 1 << 20
	maxTextBytes = 8 << 30 // after decompression
	sampleLines  = 64
	anySpace     = ' '
)

// Text returns a file's text as UTF-8, decompressed if it is gzip.
func Text(file io.Reader) (*bufio.Reader, error) {
	buffered := bufio.NewReader(file)
	var reader io.Reader = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, fmt.Errorf("the gzip is damaged or cut short: %w", err)
		}
		reader = &gzipText{unzipped, maxTextBytes}
	}
	return bufio.NewReaderSize(transform.NewReader(reader, unicode.BOMOverride(transform.Nop)), 1<<16), nil
}

type gzipText struct {
	io.Reader
	left int64
}

func (g *gzipText) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if g.left -= int64(n); g.left < 0 {
		return n, fmt.Errorf("the text is above the limit of %d GiB", maxTextBytes>>30)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the gzip is damaged or cut short: %w", err)
	}
	return n, err
}

// Reader yields the rows of a file. Fields are trimmed, empty ones at the end of
// a row are dropped, and they are valid until the next call of Next.
type Reader struct {
	Fields [][]byte
	Line   int
	// Comments holds the comment lines above the first row, without their marks.
	Comments []string

	scanner   *bufio.Scanner
	scanned   int
	sample    []line
	separator byte
	err       error
}

type line struct {
	text   []byte
	number int
}

// NewReader reads ahead to find the file's separator.
func NewReader(file io.Reader) (*Reader, error) {
	text, err := Text(file)
	if err != nil {
		return nil, err
	}
	r := &Reader{scanner: bufio.NewScanner(text)}
	r.scanner.Buffer(make([]byte, 1<<16), maxLineBytes)
	r.scanner.Split(splitLines)
	for len(r.sample) < sampleLines {
		l, ok := r.scan()
		if !ok {
			break
		}
		if bytes.IndexByte(l.text, 0) >= 0 {
			return nil, ErrorAt(l.number, "this is not text; save the file as CSV or plain text in UTF-8")
		}
		r.sample = append(r.sample, line{bytes.Clone(l.text), l.number})
	}
	r.separator = findSeparator(r.sample)
	return r, r.err
}

// splitLines ends a line at LF, CRLF or a lone CR.
func splitLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	for i, c := range data {
		switch {
		case c > '\r':
		case c == '\r' && i+1 == len(data) && !atEOF:
			return 0, nil, nil
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		case c == '\r' || c == '\n':
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEOF)
}

// scan returns the next line that is neither blank nor a comment.
func (r *Reader) scan() (line, bool) {
	for r.scanner.Scan() && r.scanner.Err() == nil {
		r.scanned++
		switch text := bytes.TrimSpace(r.scanner.Bytes()); {
		case len(text) == 0, r.scanned == 1 && bytes.HasPrefix(text, []byte("sep=")):
		case text[0] != '#' && text[0] != '%', IsError(text):
			return line{r.scanner.Bytes(), r.scanned}, true
		case len(r.sample) == 0 && r.separator == 0 && len(r.Comments) < sampleLines:
			r.Comments = append(r.Comments, string(bytes.TrimLeft(text, "#% \t")))
		}
	}
	if r.err = r.scanner.Err(); errors.Is(r.err, bufio.ErrTooLong) {
		r.err = ErrorAt(r.scanned+1, "the line is above the limit of %d MiB", maxLineBytes>>20)
	}
	return line{}, false
}

var (
	quoted     = regexp.MustCompile(`"[^"]*"`)
	twoNumbers = regexp.MustCompile(`^\s*[\d.]+ +[\d.]+(\s|$)`)
)

// findSeparator picks the first mark that most lines have. A date may hold a
// space, and a column that we do not need may be full of commas.
func findSeparator(sample []line) byte {
	for _, mark := range []byte("\t;|,") {
		count := 0
		for _, l := range sample {
			text := quoted.ReplaceAll(bytes.TrimRight(l.text, " \t"), nil)
			if bytes.IndexByte(text, mark) >= 0 && !twoNumbers.Match(text) {
				count++
			}
		}
		if 2*count > len(sample) {
			return mark
		}
	}
	return anySpace
}

// Next moves to the next row that has any field.
func (r *Reader) Next() bool {
	for r.err == nil {
		l, ok := r.nextLine()
		if !ok {
			break
		}
		if r.Line = l.number; bytes.IndexByte(l.text, '"') < 0 {
			r.split(l.text)
		} else {
			r.splitQuoted(l.text)
		}
		for len(r.Fields) > 0 && len(r.Fields[len(r.Fields)-1]) == 0 {
			r.Fields = r.Fields[:len(r.Fields)-1]
		}
		if len(r.Fields) > 0 && r.err == nil {
			return true
		}
	}
	return false
}

func (r *Reader) nextLine() (l line, ok bool) {
	if len(r.sample) == 0 {
		return r.scan()
	}
	l, r.sample = r.sample[0], r.sample[1:]
	return l, true
}

func (r *Reader) split(text []byte) {
	fields, start, spaced := r.Fields[:0], 0, r.separator == anySpace
	for i, c := range text {
		if c == r.separator || spaced && c == '\t' {
			if !spaced || i > start {
				fields = append(fields, bytes.TrimSpace(text[start:i]))
			}
			start = i + 1
		}
	}
	fields = append(fields, bytes.TrimSpace(text[start:]))
	r.Fields = fields
}

func (r *Reader) splitQuoted(text []byte) {
	whole := string(text)
	for joined := 0; strings.Count(whole, `"`)%2 == 1 && openQuote.MatchString(whole); joined++ { // a field with a line break
		l, ok := r.nextLine()
		if !ok || joined == sampleLines {
			r.err = r.Errorf("a quotation mark is never closed")
			return
		}
		whole += "\n" + string(l.text)
	}
	reader := csv.NewReader(strings.NewReader(strings.Trim(whole, " ")))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = rune(r.separator), true, r.separator != '\t'
	fields, err := reader.Read()
	if err != nil {
		r.err = r.Errorf("%v", err)
	}
	r.Fields = r.Fields[:0]
	for _, field := range fields {
		r.Fields = append(r.Fields, []byte(strings.TrimSpace(field)))
	}
}

var openQuote = regexp.MustCompile(`(^|[,;|\s])"([^"]|"")*$`)

// Strings returns a copy of the row's fields.
func (r *Reader) Strings() []string {
	fields := make([]string, len(r.Fields))
	for i, field := range r.Fields {
		fields[i] = string(field)
	}
	return fields
}

// Err returns what stopped Next before the end of the file.
func (r *Reader) Err() error { return r.err }
