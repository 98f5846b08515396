// Package scenarios holds the built-in scenarios.
package scenarios

import (
	"bytes"
	"embed"
	"io/fs"
	"slices"
	"strings"
)

// Files holds the scenarios, and the files that they name.
//
//go:embed *.yaml *.csv
var Files embed.FS

// Names returns the names of the scenarios, in order.
func Names() []string {
	names, _ := fs.Glob(Files, "*.yaml") // fails only for a bad pattern
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".yaml")
	}
	return names
}

// Text returns a scenario, or nil if none has that name.
func Text(name string) []byte {
	text, _ := Files.ReadFile(name + ".yaml")
	return text
}

// Summary returns the comment on a scenario's first line.
func Summary(name string) string {
	line, _, _ := bytes.Cut(Text(name), []byte("\n"))
	return strings.TrimSpace(strings.TrimPrefix(string(line), "#"))
}

// Claims returns the scenarios that "rewire reproduce" runs, in the order of its page.
func Claims() []string {
	return slices.DeleteFunc(Names(), func(name string) bool { return !strings.HasPrefix(name, "claims-") })
}
