package scenario

import (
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
	var cells [][]string
	var lines []int
	for rows.Next() {
		if len(cells) > maxSites || len(rows.Fields) > maxSites+1 {
			return nil, rows.Errorf("the matrix is above the limit of %d sites", maxSites)
		}
		cells, lines = append(cells, rows.Strings()), append(lines, rows.Line)
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	firstRow, firstColumn := findNumbers(cells)
	sites := len(cells) - firstRow
	if sites < 2 {
		return nil, errors.New("a matrix needs at least two rows of numbers")
	}
	matrix := make([][]time.Duration, sites)
	for i, row := range cells[firstRow:] {
		if row = row[min(firstColumn, len(row)):]; len(row) != sites {
			return nil, table.ErrorAt(lines[firstRow+i], "the row has %d numbers, but a square matrix of %d rows needs %d", len(row), sites, sites)
		}
		for _, cell := range row {
			x, err := table.Number(cell)
			if table.IsMissing(cell) {
				x, err = 0, nil
			}
			if err != nil || x < 0 || x*float64(unit) > float64(24*time.Hour) {
				return nil, table.ErrorAt(lines[firstRow+i], "%q is not a round-trip time between 0 and a day", cell)
			}
			matrix[i] = append(matrix[i], time.Duration(x*float64(unit)+0.5))
		}
	}
	return matrix, fillGaps(matrix)
}

// findNumbers passes over titles, a row of names, and a column of names.
func findNumbers(cells [][]string) (firstRow, firstColumn int) {
	isName := func(cell string) bool {
		_, err := table.Number(cell)
		return err != nil && !table.IsMissing(cell)
	}
	isHeading := func(row []string) bool {
		return isName(row[len(row)-1]) && (len(row) < 3 || isName(row[len(row)-2]))
	}
	for firstRow < len(cells) && isHeading(cells[firstRow]) {
		firstRow++
	}
	body := cells[firstRow:]
	switch {
	case len(body) == 0:
	case firstRow == 0 && len(body) > 2 && (body[0][0] == "" && body[0][len(body[0])-1] == body[len(body)-1][0] || isName(body[0][0]) && !isName(body[1][0])):
		return 1, 1 // sites that are numbered, under an empty or named corner
	case len(body[len(body)-1]) == len(body)+1 && (firstRow > 0 || isName(body[0][0])):
		return firstRow, 1
	}
	return firstRow, 0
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
