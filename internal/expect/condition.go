// Package expect reads and checks what a scenario asks of its results.
package expect

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

// Parse reads an expression over metrics and keys, in which a time is so many seconds.
func Parse(text string) (*number.Expression, error) {
	return number.Parse(text, func(t time.Duration) (float64, error) { return t.Seconds(), nil })
}

// Condition is a comparison of two expressions.
type Condition struct {
	Left, Right *number.Expression
	Operator    string
	// LastDigit is one unit in the last digit of a right side that is a plain number.
	LastDigit float64
}

var comparison = regexp.MustCompile(`^([^<>=~]+)(<=|>=|==|<|>|~|=)([^<>=~]+)$`)

// Of returns the condition of an expectation, or nil for a fit. A status is a condition on its own 0 or 1.
func Of(e store.Expectation) (*Condition, error) {
	text := e.Every + e.Mean
	if e.Status != "" {
		text = e.Status + " == 1"
	}
	if text == "" {
		return nil, nil
	}
	parts := comparison.FindStringSubmatch(text)
	if parts == nil {
		return nil, fmt.Errorf("%q is not one comparison, such as completed_at <= 2*n", text)
	}
	c, right := &Condition{Operator: parts[2]}, strings.TrimSpace(parts[3])
	if _, decimals, _ := strings.Cut(right, "."); number.IsLiteral(right) && !strings.ContainsAny(right, "eE%") {
		c.LastDigit = math.Pow10(-len(decimals))
	}
	var err error
	if c.Left, err = Parse(strings.TrimSpace(parts[1])); err == nil {
		c.Right, err = Parse(right)
	}
	return c, err
}

// Names returns the names that the condition uses.
func (c *Condition) Names() []string { return slices.Concat(c.Left.Names(), c.Right.Names()) }

// Holds compares the two sides. The margin is for ~.
func (c *Condition) Holds(left, right, margin float64) bool {
	equal := math.Abs(left-right) <= 1e-9*max(math.Abs(left), math.Abs(right)) // all but rounding
	switch c.Operator {
	case "<=":
		return left < right || equal
	case ">=":
		return left > right || equal
	case "<":
		return left < right && !equal
	case ">":
		return left > right && !equal
	case "~":
		return equal || math.Abs(left-right) <= margin
	}
	return equal
}

// Statuses lists the ways in which a run ends. In an expression each is 1 for such a run, and else 0.
var Statuses = []sim.Status{sim.OK, sim.Incomplete, sim.Violation, sim.Error}

// Metrics returns the names of a plan's metrics: the engine's, of which the first two are times to finish, then the algorithms'.
func Metrics(m *store.Manifest) []string {
	names := []string{"rounds", "completed_at", "messages", "deliveries", "bits"}
	for _, metric := range m.Metrics {
		names = append(names, metric.Name)
	}
	return names
}

// IsMeasured reports whether a name is a metric or a status, as opposed to a key.
func IsMeasured(m *store.Manifest, name string) bool {
	return slices.Contains(Statuses, sim.Status(name)) || slices.Contains(Metrics(m), name)
}
