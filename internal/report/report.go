package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"os"
	"slices"

	"github.com/rewire/rewire/internal/store"
)

// Figure is a figure that has been written as SVG.
type Figure struct {
	File, Title string
	SVG         []byte
}

// Write derives every table, figure and page of a folder.
func Write(folder *store.Folder) (*Results, error) {
	results, err := writeTables(folder)
	if err != nil {
		return nil, err
	}
	for _, plot := range results.plots() {
		chart := results.Chart(plot)
		for _, format := range slices.Compact(slices.Sorted(slices.Values(append(plot.Formats, "svg")))) {
			var drawn bytes.Buffer
			name := cmp.Or(plot.Name, plot.Y) + "." + format
			err := folder.Write(name, func(w io.Writer) error { return chart.Write(io.MultiWriter(w, &drawn), format) })
			if err != nil {
				return nil, err
			}
			if format == "svg" {
				results.Figures = append(results.Figures, Figure{name, cmp.Or(plot.Title, plot.YLabel, plot.Y), drawn.Bytes()})
			}
		}
	}
	return results, folder.Write("report.html", func(w io.Writer) error { return results.writePage(w, folder) })
}

//go:embed report.html
var pageText string

const maxPageRows = 300

func (r *Results) writePage(w io.Writer, folder *store.Folder) error {
	scenario, err := os.ReadFile(folder.Path(store.ScenarioFile))
	if err != nil {
		return err
	}
	page := template.Must(template.New("").Funcs(template.FuncMap{
		// An image, unlike inline SVG, can run nothing and clash with nothing.
		"image": func(svg []byte) template.URL {
			return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
		},
		"replay": func(run string) string { return replayCommand(folder.Dir, run) },
		"title":  func(p *Point) string { return r.Title(p.Point, r.Keys) },
	}).Parse(pageText))
	return page.Execute(w, map[string]any{
		"R": r, "Scenario": string(scenario), "Table": r.table(maxPageRows), "Hidden": max(0, len(r.Points)-maxPageRows), "Notes": r.notes(),
		"Failures": r.Failures[:min(len(r.Failures), maxPageRows)], "Fits": r.Fits[:min(len(r.Fits), maxPageRows)], "Counts": r.counts(),
	})
}
