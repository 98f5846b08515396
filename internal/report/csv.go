package report

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rewire/rewire/internal/expect"
	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/store"
)

// Text returns a cell that a spreadsheet will show, and not run as a formula.
func Text(cell string) string {
	if cell != "" && strings.ContainsRune("=+-@\t\r", rune(cell[0])) && !number.IsLiteral(cell) {
		return "'" + cell
	}
	return cell
}

// writeCSV writes a file of rows into the folder.
func writeCSV(folder *store.Folder, name string, header []string, write func(*csv.Writer) error) error {
	return folder.Write(name, func(file io.Writer) error {
		w := csv.NewWriter(file)
		_ = w.Write(header) // the writer keeps its first error, for the end
		if err := write(w); err != nil {
			return err
		}
		w.Flush()
		return w.Error()
	})
}

func keyCells(point store.Point) []string {
	cells := make([]string, len(point.Values))
	for i, v := range point.Values {
		cells[i] = Text(v.Cell)
	}
	return cells
}

// writeTables writes every CSV file, in one pass over the journal.
func writeTables(folder *store.Folder) (results *Results, err error) {
	metrics := expect.Metrics(folder.Manifest)
	header := slices.Concat([]string{"run"}, folder.Keys, []string{"trial", "seed", "status"}, metrics, []string{"detail"})
	pass := func(nodes *csv.Writer) error {
		return writeCSV(folder, "runs.csv", header, func(runs *csv.Writer) error {
			results, err = Read(folder, func(point store.Point, trial int, run *store.Run) error {
				if nodes != nil {
					writeNodes(nodes, folder.NodeValues, point.RunID(trial), run)
				}
				return runs.Write(runRow(point, trial, run, metrics))
			})
			return err
		})
	}
	if folder.NodeValues == nil {
		err = pass(nil)
	} else {
		err = writeCSV(folder, "nodes.csv", append([]string{"run", "node"}, folder.NodeValues...), pass)
	}
	if err != nil {
		return nil, err
	}
	if err := results.writeSummary(folder); err != nil {
		return nil, err
	}
	return results, errors.Join(results.writeCurves(folder), results.writeFits(folder))
}

func runRow(point store.Point, trial int, run *store.Run, metrics []string) []string {
	row := append(make([]string, 0, len(point.Values)+len(metrics)+5), point.RunID(trial))
	row = append(append(row, keyCells(point)...), strconv.Itoa(trial), strconv.FormatUint(run.Seed, 10), string(run.Status))
	for _, metric := range metrics {
		row = append(row, number.Format(valueOf(run, metric)))
	}
	return append(row, Text(run.Detail))
}

func writeNodes(w *csv.Writer, names []string, id string, run *store.Run) {
	if len(run.Nodes) == 0 {
		return
	}
	label := func(u int) string {
		if u < len(run.Labels) {
			return Text(run.Labels[u])
		}
		return strconv.Itoa(u)
	}
	places := make([]int, len(run.Nodes))
	for i, column := range run.Nodes {
		places[i] = 2 + slices.Index(names, column.Name)
	}
	row := make([]string, 2+len(names))
	for u := range run.Nodes[0].Values {
		row[0], row[1] = id, label(u)
		for i, column := range run.Nodes {
			switch value := column.Values[u]; {
			case value < 0:
				row[places[i]] = ""
			case column.IsNode:
				row[places[i]] = label(value)
			default:
				row[places[i]] = strconv.Itoa(value)
			}
		}
		_ = w.Write(row) // the writer keeps its first error, for the end
	}
}

func (r *Results) writeSummary(folder *store.Folder) error {
	header := append(slices.Clone(r.Keys), "runs")
	for _, status := range expect.Statuses {
		header = append(header, string(status))
	}
	for _, metric := range r.MetricNames {
		for _, statistic := range []string{"count", "mean", "sd", "ci_low", "ci_high", "min", "p05", "median", "p95", "max"} {
			header = append(header, metric+"_"+statistic)
		}
	}
	rare := slices.DeleteFunc(slices.Clone(r.Metrics), func(m store.Metric) bool { return m.Exposure == "" })
	for _, metric := range rare {
		header = append(header, metric.Name+"_rate_bound")
	}
	return writeCSV(folder, "summary.csv", append(header, "bound"), func(w *csv.Writer) error {
		for _, point := range r.Points {
			values := []float64{float64(point.Runs)}
			for _, status := range expect.Statuses {
				values = append(values, float64(point.ByStatus[status]))
			}
			for _, metric := range r.MetricNames {
				s := point.Summaries[metric]
				values = append(values, float64(s.Count), s.Mean, s.SD, s.Low, s.High, s.Min, s.P05, s.Median, s.P95, s.Max)
			}
			for _, metric := range rare {
				values = append(values, point.rateBound(metric))
			}
			if err := w.Write(appendNumbers(keyCells(point.Point), append(values, point.bound())...)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *Results) writeCurves(folder *store.Folder) error {
	return writeCSV(folder, "curves.csv", append(slices.Clone(r.Keys), "curve", "round", "mean", "p05", "p95"), func(w *csv.Writer) error {
		for _, point := range r.Points {
			for _, curve := range point.Curves {
				cells := slices.Clip(append(keyCells(point.Point), curve.Name))
				for _, step := range curve.Steps {
					if err := w.Write(appendNumbers(cells, float64(step.Rounds), step.Mean, step.P05, step.P95)); err != nil {
						return err
					}
				}
			}
		}
		return nil
	})
}

func appendNumbers(row []string, values ...float64) []string {
	for _, value := range values {
		row = append(row, number.Format(value))
	}
	return row
}

func (p *Point) bound() float64 {
	if p.Bound.Formula == "" {
		return math.NaN()
	}
	return p.Bound.Rounds
}
