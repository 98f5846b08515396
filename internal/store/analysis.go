package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rewire/rewire/internal/number"
)

// Analysis is what a scenario asks to be made of its runs. It does not change what they are.
type Analysis struct {
	Expect []Expectation `yaml:"expect" json:"expect,omitempty" help:"what must hold of the results"`
	Fits   []Fit         `yaml:"fits" json:"fits,omitempty" help:"laws to fit, beside the usual ones"`
	Plots  []Plot        `yaml:"plots" json:"plots,omitempty" help:"the figures, in place of the usual ones"`
	Quick  []string      `yaml:"quick" json:"-" help:"settings, each KEY=VALUE, that rewire reproduce --quick applies"`
}

// Expectation is one of: a condition on every run, one on a mean, a status, or a fit.
type Expectation struct {
	Every  string `yaml:"every" json:"every,omitempty" help:"a condition on each run, such as completed_at <= n - 1"`
	Mean   string `yaml:"mean" json:"mean,omitempty" help:"a condition on each point's mean; ~ is equality within sampling error"`
	Status string `yaml:"status" json:"status,omitempty" help:"how every run must end"`
	Fit    string `yaml:"fit" json:"fit,omitempty" help:"a metric whose growth must have the exponent or the law below"`

	Where    []string  `yaml:"where" json:"where,omitempty" help:"the points that it is about, each KEY=VALUE" default:"all"`
	Versus   []string  `yaml:"versus" json:"versus,omitempty" help:"with mean: divide by the mean of the point that differs in these, each KEY=VALUE"`
	Within   float64   `yaml:"within" json:"within,omitempty" help:"with ~: also accept this share of the expected value" min:"0"`
	Error    float64   `yaml:"error" json:"error,omitempty" help:"with ~: the expected value's own standard error" min:"0"`
	Detail   string    `yaml:"detail" json:"detail,omitempty" help:"with status: words that the run's detail must hold"`
	Against  string    `yaml:"against" json:"against,omitempty" help:"with fit: the swept key" default:"n"`
	Exponent []float64 `yaml:"exponent" json:"exponent,omitempty" help:"with fit: the least and the greatest log-log slope"`
	Law      string    `yaml:"law" json:"law,omitempty" help:"with fit: the law that must fit best: constant, log n, n, n log n, n^2, or an expression"`

	Claim   string `yaml:"claim" json:"claim,omitempty" help:"the expectation in words"`
	Source  string `yaml:"source" json:"source,omitempty" help:"who says so"`
	Differs string `yaml:"differs" json:"differs,omitempty" help:"why it is known not to hold; its failing then fails nothing"`
}

// Fit asks for the growth of a metric.
type Fit struct {
	Metric  string   `yaml:"metric" json:"metric" help:"what grows" short:"true" default:"required"`
	Against string   `yaml:"against" json:"against,omitempty" help:"the swept key" default:"n, or the last number swept"`
	Forms   []string `yaml:"forms" json:"forms,omitempty" help:"expressions to try beside the four usual laws"`
}

// Plot asks for a figure.
type Plot struct {
	Y       string   `yaml:"y" json:"y" help:"a metric; or progress or timeline, by round" short:"true" default:"required"`
	X       string   `yaml:"x" json:"x,omitempty" help:"a swept key" default:"n, or the last number swept"`
	Series  []string `yaml:"series" json:"series,omitempty" help:"the keys that tell lines apart" default:"the other swept keys"`
	Panels  []string `yaml:"panels" json:"panels,omitempty" help:"the keys that tell panels apart"`
	Where   []string `yaml:"where" json:"where,omitempty" help:"the points to show, each KEY=VALUE" default:"all"`
	Log     string   `yaml:"log" json:"log,omitempty" help:"the logarithmic axes: x, y, xy or none" default:"whichever suit the data"`
	Bounds  []string `yaml:"bounds" json:"bounds,omitempty" help:"expressions to draw beside the data; theory is the algorithm's own"`
	Title   string   `yaml:"title" json:"title,omitempty" help:"the title; none for no title and no note"`
	XLabel  string   `yaml:"x_label" json:"x_label,omitempty" help:"the label of the horizontal axis"`
	YLabel  string   `yaml:"y_label" json:"y_label,omitempty" help:"the label of the vertical axis"`
	Width   string   `yaml:"width" json:"width,omitempty" help:"the width, in mm, cm, in or pt"`
	Name    string   `yaml:"name" json:"name,omitempty" help:"the file's name, without an extension" default:"y"`
	Formats []string `yaml:"formats" json:"formats,omitempty" help:"formats to write beside SVG" choices:"svg pdf png"`
}

// Key returns the path that a name means: itself, or the one path that ends in it.
// Swept keys come before other settings, and an algorithm's before the rest.
func (m *Manifest) Key(point Point, name string) (path string, err error) {
	ends := func(path string) bool { return path == name || strings.HasSuffix(path, "."+name) }
	matches := slices.DeleteFunc(slices.Clone(m.Keys), func(key string) bool { return !ends(key) })
	if slices.Contains(m.Keys, name) || m.Setting(point, name) != "" {
		return name, nil
	}
	for _, prefix := range []string{"algorithm.", ""} {
		for _, settings := range []map[string]string{point.Settings, m.Settings} {
			for key := range settings {
				if ends(key) && strings.HasPrefix(key, prefix) && !slices.ContainsFunc(matches, func(k string) bool { return slices.Contains(m.Keys, k) }) {
					matches = append(matches, key)
				}
			}
		}
		if len(matches) > 0 {
			break
		}
	}
	switch slices.Sort(matches); len(matches) {
	case 0:
		return "", fmt.Errorf("%q is neither a metric nor a key that is set", name)
	case 1:
		return matches[0], nil
	}
	return "", fmt.Errorf("%s could be %s; write the whole path", name, strings.Join(matches, " or "))
}

// Number returns a point's value of a key, with times in seconds, or of "theory", its bound.
func (m *Manifest) Number(point Point, name string) (float64, error) {
	if name == "theory" && point.Bound.Formula != "" {
		return point.Bound.Rounds, nil
	}
	key, err := m.Key(point, name)
	if err != nil {
		return 0, err
	}
	if slices.Contains(m.Keys, key) && m.Value(point, key).Number != nil {
		return *m.Value(point, key).Number, nil
	}
	if t, err := number.Time(m.Setting(point, key)); err == nil {
		return t.Seconds(), nil
	}
	return number.Float(m.Setting(point, key))
}

// Matches reports whether a point meets every KEY=VALUE of a filter. A value may list several, as in n=16|32.
func (m *Manifest) Matches(point Point, filter []string) bool {
	return !slices.ContainsFunc(filter, func(condition string) bool {
		name, wanted, _ := strings.Cut(condition, "=")
		key, _ := m.Key(point, strings.TrimSpace(name)) // a point without the key does not match
		spellings := []string{m.Setting(point, key)}
		if slices.Contains(m.Keys, key) {
			spellings = append(spellings, m.Value(point, key).Label, m.Value(point, key).Cell)
		}
		return !slices.ContainsFunc(strings.Split(wanted, "|"), func(want string) bool {
			want = strings.TrimSpace(want)
			x, err := number.Float(want)
			return want != "" && slices.Contains(spellings, want) || err == nil && slices.Contains(spellings, number.Digits(x, 15))
		})
	})
}
