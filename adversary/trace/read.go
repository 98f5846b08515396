package trace

import (
	"errors"
	"io"
	"regexp"
	"time"

	"github.com/rewire/rewire/internal/table"
)

// Options say what a file does not say itself.
type Options struct {
	Bin     time.Duration // the length of a round; 0 for the step that the file's times have in common
	Unit    time.Duration // of times that are numbers; 0 for seconds
	Columns []string      // roles or header names; nil to work them out
	Static  bool          // only the pairs are wanted, so a time is not looked for
}

var (
	notes     = `(?s)^(\s|//[^\n]*\n|#[^\n]*\n|/\*.*?\*/)*`
	xmlStart  = regexp.MustCompile(`^\s*<(\?xml|!--|!DOCTYPE|gexf|graphml)`)
	gmlStart  = regexp.MustCompile(`(?m)^\s*graph\s*\[`)
	dotStart  = regexp.MustCompile(notes + `(?i:(strict\s+)?(di)?graph)(\s+("[^"]*"|[\pL\w.]+))?\s*\{`)
	netStart  = regexp.MustCompile(`(?im)^\*vertices\s`)
	jsonStart = regexp.MustCompile(`^\s*[{\[]\s*["{\[]`)
)

// Read reads a timed edge list, intervals, up and down events, GEXF, or a static
// graph as an edge list, GraphML, GML or DOT. Any of them may be gzipped.
func Read(file io.Reader, options Options) (*Trace, error) {
	text, err := table.Text(file)
	if err != nil {
		return nil, err
	}
	start, err := text.Peek(1 << 14)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if options.Unit == 0 {
		options.Unit = time.Second
	}
	b, read := &builder{options: options}, readTable
	switch {
	case xmlStart.Match(start):
		read = readXML
	case dotStart.Match(start):
		read = readDOT
	case gmlStart.Match(start):
		read = readGML
	case netStart.Match(start), jsonStart.Match(start):
		return nil, errors.New("this looks like Pajek or JSON; save it as an edge list, GraphML, GML, DOT or GEXF")
	}
	if err := read(text, b); err != nil {
		return nil, err
	}
	if options.Columns != nil && !b.tabular {
		return nil, errors.New("columns applies only to rows of fields, and this is " + b.trace.Reading)
	}
	return b.finish()
}
