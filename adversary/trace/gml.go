package trace

import (
	"bytes"
	"errors"
	"html"
	"io"
	"strings"
	"text/scanner"
	"unicode"

	"github.com/rewire/rewire/internal/table"
)

// readGML reads GML's nested lists of keys and values. Nodes go by their ids, since labels may repeat.
func readGML(text io.Reader, b *builder) error {
	b.trace.Reading = "GML"
	whole, err := io.ReadAll(text) // the scanner would hide a failure to read
	if err != nil {
		return err
	}
	var s scanner.Scanner
	s.Init(bytes.NewReader(whole))
	s.Mode, s.Error = scanner.ScanIdents, func(*scanner.Scanner, string) {}
	s.IsIdentRune = func(r rune, _ int) bool {
		return r != scanner.EOF && !unicode.IsSpace(r) && !strings.ContainsRune(`[]"#`, r)
	}
	until := func(end rune) string {
		var text strings.Builder
		for r := s.Next(); r != end && r != scanner.EOF; r = s.Next() {
			text.WriteRune(r)
		}
		return text.String()
	}
	var path []string
	key, fields := "", map[string]string{}
	for token := s.Scan(); token != scanner.EOF && err == nil; token = s.Scan() {
		word := s.TokenText()
		if token == '"' {
			word = html.UnescapeString(until('"'))
		}
		switch {
		case token == '#':
			until('\n')
		case token == '[':
			path, key = append(path, key), ""
		case token == ']' && (len(path) == 0 || key != ""):
			err = errors.New("this ] closes nothing, or a key before it has no value")
		case token == ']':
			if len(path) == 2 {
				err = b.addGML(path[1], fields)
				clear(fields)
			}
			path = path[:len(path)-1]
		case key == "":
			key = word
		default:
			if len(path) == 2 {
				fields[key] = word
			}
			key = ""
		}
	}
	if err == nil && len(path) > 0 {
		err = errors.New("the file ends inside a list")
	}
	if err != nil {
		return table.ErrorAt(s.Pos().Line, "%v", err)
	}
	return nil
}

func (b *builder) addGML(kind string, fields map[string]string) (err error) {
	switch kind {
	case "node":
		_, err = b.labels.add([]byte(fields["id"]))
	case "edge":
		err = b.addNamedEdge(fields["source"], fields["target"])
	}
	return err
}

func (b *builder) addNamedEdge(u, v string) error {
	e, ok, err := b.edge([]byte(u), []byte(v))
	if ok {
		b.addLasting(e)
	}
	return err
}
