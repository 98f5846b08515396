package trace

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/rewire/rewire/internal/table"
)

// element is a node or an edge of GEXF or GraphML, or one of its spells.
type element struct {
	ID        string    `xml:"id,attr"`
	Source    string    `xml:"source,attr"`
	Target    string    `xml:"target,attr"`
	Start     string    `xml:"start,attr"`
	End       string    `xml:"end,attr"`
	StartOpen string    `xml:"startopen,attr"`
	EndOpen   string    `xml:"endopen,attr"`
	Timestamp string    `xml:"timestamp,attr"`
	Stamps    string    `xml:"timestamps,attr"`
	Intervals string    `xml:"intervals,attr"`
	Spells    []element `xml:"spells>spell"`
	Slices    []element `xml:"slices>slice"`
}

// readXML reads GEXF and GraphML, whose nodes and edges have the same shape. Nodes go by their ids.
func readXML(text io.Reader, b *builder) error {
	decoder := xml.NewDecoder(text)
	decoder.CharsetReader = func(charset string, input io.Reader) (io.Reader, error) {
		encoding, err := htmlindex.Get(charset)
		if err != nil || strings.HasPrefix(strings.ToLower(charset), "utf-16") { // decoded already
			return input, err
		}
		return encoding.NewDecoder().Reader(input), nil
	}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		line, _ := decoder.InputPos()
		if start, ok := token.(xml.StartElement); ok {
			err = b.addElement(decoder, start)
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return table.ErrorAt(syntax.Line, "not valid XML: %s", syntax.Msg)
		}
		if err != nil {
			return table.ErrorAt(line, "%v", err)
		}
	}
}

func (b *builder) addElement(decoder *xml.Decoder, start xml.StartElement) error {
	name := start.Name.Local
	if b.trace.Reading == "" {
		if b.trace.Reading = map[string]string{"gexf": "GEXF", "graphml": "GraphML"}[name]; b.trace.Reading == "" {
			return errors.New("this XML is neither GEXF nor GraphML")
		}
	}
	switch name {
	case "hyperedge":
		return errors.New("a hyperedge is not an edge between two nodes")
	case "node": // not decoded whole, since it may hold a nested graph
		for _, attribute := range start.Attr {
			if attribute.Name.Local == "id" {
				_, err := b.labels.add([]byte(attribute.Value))
				return err
			}
		}
	case "edge":
		var edge element
		if err := decoder.DecodeElement(&edge, &start); err != nil {
			return err
		}
		for _, spell := range edge.spells() {
			if err := b.addSpell(edge, spell); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e element) spells() []element {
	spells := slices.Concat(e.Spells, e.Slices)
	for stamp := range strings.FieldsFuncSeq(e.Stamps, func(r rune) bool { return strings.ContainsRune("<[, ]>", r) }) {
		spells = append(spells, element{Timestamp: stamp})
	}
	for interval := range strings.FieldsFuncSeq(e.Intervals, func(r rune) bool { return strings.ContainsRune("<;>", r) }) {
		start, end, _ := strings.Cut(strings.Trim(interval, " []"), ",")
		spells = append(spells, element{Start: strings.TrimSpace(start), End: strings.TrimSpace(end)})
	}
	if len(spells) == 0 {
		return []element{e}
	}
	return spells
}

func (b *builder) addSpell(edge, spell element) error {
	bounds := [2]int64{openStart, openEnd}
	for i, text := range [2]string{cmp.Or(spell.Start, spell.Timestamp, spell.StartOpen), cmp.Or(spell.End, spell.Timestamp, spell.EndOpen)} {
		if text != "" && !b.options.Static && !strings.HasSuffix(text, "Infinity") {
			var err error
			if bounds[i], err = table.Time([]byte(text), b.options.Unit); err != nil {
				return err
			}
		}
	}
	if bounds[1] < bounds[0] {
		return errors.New("a spell ends before it starts")
	}
	e, ok, err := b.edge([]byte(edge.Source), []byte(edge.Target))
	if ok {
		b.addInterval(e, bounds[0], bounds[1])
		if last := b.ends[len(b.ends)-1]; spell.End == "" && spell.EndOpen != "" && bounds[1] > bounds[0] && bounds[1] != openEnd {
			last[len(last)-1]-- // the end itself is left out
		}
	}
	return err
}
