package scenario

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/table"
	"github.com/rewire/rewire/sim"
)

const maxSites = 5000

// readLatencies loads the round-trip matrix, if there is one.
func (d *decoder) readLatencies(latency *sim.Latency) {
	const path = "network.latency"
	if latency.File == nil {
		if latency.Unit != "" && !d.hasProblem(path+".file") {
			d.blame(path+".unit", "applies only to a matrix file")
		}
		return
	}
	unit, err := number.Time("1" + latency.Unit)
	if err != nil {
		d.blame(path+".unit", "must say what the matrix is in: s, ms or us")
		return
	}
	latency.RoundTrips, err = sim.ParseFile(latency.File, unit, func(r io.Reader) ([][]time.Duration, error) { return readMatrix(r, unit) })
	if err != nil {
		d.blame(path+".file", table.Describe(latency.File.Name, err))
	}
}

// readMatrix reads a square of numbers, with or without names above and beside it.
func readMatrix(r io.Reader, unit time.Duration) ([][]time.Duration, error) {
	rows, err := table.NewReader(r)
	if err != nil {
		return nil, err
	}
	var header []string
	var cells [][]string
	var lines []int
	for rows.Next() {
		row := rows.Strings()
		switch {
		case len(cells) > maxSites || len(row) > maxSites+1:
			return nil, rows.Errorf("the matrix is above the limit of %d sites", maxSites)
		case len(cells) == 0 && !slices.ContainsFunc(row, isNumber):
			if len(row) >= len(header) { // not a title, or a row of units
				header = row
			}
		default:
			cells, lines = append(cells, row), append(lines, rows.Line)
		}
	}
	if rows.Err() != nil || len(cells) < 2 {
		return nil, cmp.Or(rows.Err(), errors.New("a matrix needs at least two rows of numbers"))
	}
	if header == nil && hasNumberedSites(cells) {
		header, cells, lines = cells[0], cells[1:], lines[1:]
	}
	columns := columnsOf(header, cells)
	matrix := make([][]time.Duration, len(cells))
	for i, row := range cells {
		if len(columns) != len(cells) || len(row) > len(cells[0]) || len(row) <= slices.Max(columns) {
			return nil, table.ErrorAt(lines[i], "the row does not have the %d numbers that a square matrix of %[1]d rows needs", len(cells))
		}
		for _, column := range columns {
			x, err := table.Number(row[column])
			if !table.IsMissing(row[column]) && (err != nil || x < 0 || x*float64(unit) > float64(24*time.Hour)) {
				return nil, table.ErrorAt(lines[i], "%q is not a round-trip time between 0 and a day", row[column])
			}
			matrix[i] = append(matrix[i], time.Duration(x*float64(unit)+0.5))
		}
	}
	return matrix, fillGaps(matrix)
}

func isNumber(cell string) bool {
	_, err := table.Number(cell)
	return err == nil
}

// hasNumberedSites reports whether the first row repeats the first column, beside a corner that is no number.
func hasNumberedSites(cells [][]string) bool {
	return !isNumber(cells[0][0]) && slices.EqualFunc(cells[0][1:], cells[1:], func(name string, row []string) bool { return name == row[0] })
}

// columnsOf returns the column of each row's site: by its name if the header has them all, or else the columns of numbers in order.
func columnsOf(header []string, cells [][]string) (columns []int) {
	for names := range cells[0] {
		columns = nil
		for _, row := range cells {
			if at := slices.Index(header, row[min(names, len(row)-1)]); at >= 0 && !slices.Contains(columns, at+len(row)-len(header)) {
				columns = append(columns, at+len(row)-len(header)) // the corner may be left out
			}
		}
		if len(columns) == len(cells) && slices.Min(columns) >= 0 && !slices.Contains(columns, names) {
			return columns
		}
		if header == nil || names == 64 {
			break
		}
	}
	columns = nil
	for column := range cells[0] {
		if slices.ContainsFunc(cells, func(row []string) bool { return column < len(row) && isNumber(row[column]) }) {
			columns = append(columns, column)
		}
	}
	return columns
}

// fillGaps replaces each missing measurement, a zero off the diagonal, with that
// of the opposite direction, or else with the median.
func fillGaps(matrix [][]time.Duration) error {
	var measured []time.Duration
	for i, row := range matrix {
		for j, t := range row {
			if i != j && t > 0 {
				measured = append(measured, t)
			}
		}
	}
	if len(measured) == 0 {
		return errors.New("the matrix has no time above 0")
	}
	slices.Sort(measured)
	for i, row := range matrix {
		for j := range row {
			if i != j && row[j] == 0 {
				if row[j] = matrix[j][i]; row[j] == 0 {
					row[j] = measured[len(measured)/2]
				}
			}
		}
	}
	return nil
}
