// Package reproduce gathers the verdicts of the claim scenarios into a table and a page.
package reproduce

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rewire/rewire/internal/report"
	"github.com/rewire/rewire/internal/store"
)

// ClaimsFile is the table of claims.
const ClaimsFile = "claims.csv"

// Page is the output of a reproduction.
type Page struct {
	Dir, Platform string
	Quick         bool
	Failed        bool // something differs that is not known to

	sections []section
}

type section struct {
	title, scenario string
	verdicts        []report.Verdict
	figures         []string
}

// RunsDir returns the results folder of one scenario.
func (p Page) RunsDir(name string) string { return filepath.Join(p.Dir, "runs", name) }

func (p Page) write(name string, content []byte) error {
	return store.WriteWhole(filepath.Join(p.Dir, filepath.FromSlash(name)), func(w io.Writer) error { _, err := w.Write(content); return err })
}

// Add takes in a scenario's verdicts, and copies its figures and its summary.
func (p *Page) Add(results *report.Results, title string) error {
	s := section{title: title, scenario: results.Name, verdicts: results.Verdicts}
	for _, figure := range results.Figures {
		name := path.Join("figures", figure.File)
		if err := p.write(name, figure.SVG); err != nil {
			return err
		}
		s.figures = append(s.figures, name)
	}
	p.sections, p.Failed = append(p.sections, s), p.Failed || results.Failed()
	summary, err := os.ReadFile(filepath.Join(p.RunsDir(results.Name), "summary.csv"))
	if err != nil {
		return err
	}
	return p.write(path.Join("summaries", results.Name+".csv"), summary)
}

func verdictOf(v report.Verdict) string {
	if v.Holds {
		return "reproduced"
	}
	return "differs"
}

// WriteClaims writes the table.
func (p Page) WriteClaims() error {
	rows := [][]string{{"claim", "source", "expected", "measured", "verdict", "explanation", "scenario"}}
	for _, s := range p.sections {
		for _, v := range s.verdicts {
			rows = append(rows, []string{report.Text(v.Claim), v.Source, report.Text(v.Expected), report.Text(v.Measured), verdictOf(v), explanation(v), s.scenario})
		}
	}
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return err
	}
	return p.write(ClaimsFile, text.Bytes())
}

func explanation(v report.Verdict) string {
	if v.Holds {
		return ""
	}
	return cmp.Or(v.Differs, "This is not a known difference.")
}

// Tally counts the verdicts.
func (p Page) Tally() string {
	var holding, known, failing int
	for _, s := range p.sections {
		for _, v := range s.verdicts {
			switch {
			case v.Holds:
				holding++
			case v.Fails():
				failing++
			default:
				known++
			}
		}
	}
	return fmt.Sprintf("%d claims are reproduced, %d differ as is known, and %d differ unexpectedly.", holding, known, failing)
}

var markdownEscapes = strings.NewReplacer("|", `\|`, "*", `\*`, "<", "&lt;", "~", `\~`, "_", `\_`)

// WriteMarkdown writes the page.
func (p Page) WriteMarkdown() error {
	var page bytes.Buffer
	command := "rewire reproduce"
	if p.Quick {
		command += " --quick"
	}
	fmt.Fprintf(&page, "# Claims\n\nWritten by `%s` on %s. %s\n\n", command, p.Platform, p.Tally())
	fmt.Fprint(&page, "A mean is given ± its 95% interval. `~` is equality within four pooled standard errors and one unit in the last\n"+
		"printed digit. In a law, n stands for the swept key. [claims.csv](claims.csv) has the same rows.\n")
	for _, s := range p.sections {
		fmt.Fprintf(&page, "\n## %s\n\n", strings.TrimSuffix(s.title, "."))
		if s.scenario != "" {
			fmt.Fprintf(&page, "`rewire run %s` · [summary](summaries/%[1]s.csv)\n\n", s.scenario)
		}
		fmt.Fprint(&page, "| Claim | Source | Expected | Measured | Verdict |\n|---|---|---|---|---|\n")
		for _, v := range s.verdicts {
			for _, cell := range []string{v.Claim, v.Source, v.Expected, v.Measured} {
				fmt.Fprintf(&page, "| %s ", markdownEscapes.Replace(cell))
			}
			fmt.Fprintf(&page, "| %s |\n", strings.TrimSuffix("**"+verdictOf(v)+"**: "+markdownEscapes.Replace(explanation(v)), ": "))
		}
		for _, figure := range s.figures {
			fmt.Fprintf(&page, "\n![%s](%s)\n", strings.TrimSuffix(path.Base(figure), ".svg"), figure)
		}
	}
	return p.write("README.md", page.Bytes())
}
