package report

import (
	"io"

	"github.com/rewire/rewire/internal/store"
)

// Write derives every table and figure of a folder, and returns the results and the figures' names.
func Write(folder *store.Folder) (results *Results, figures []string, err error) {
	if results, err = writeTables(folder); err != nil {
		return nil, nil, err
	}
	for _, chart := range results.defaultCharts() {
		figures = append(figures, chart.name+".svg")
		if err := folder.Write(chart.name+".svg", func(w io.Writer) error { return chart.Write(w, "svg") }); err != nil {
			return nil, nil, err
		}
	}
	return results, figures, nil
}
