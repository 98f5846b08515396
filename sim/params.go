package sim

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Node is the type of a parameter that names a node: by index, or in a scenario
// by the label that a file gave it.
type Node int

// Duration is the type of a parameter given in rounds or as a time.
// [Env.Rounds] converts it.
type Duration struct {
	Rounds int
	Time   time.Duration
}

// Rounds returns a Duration of so many rounds.
func Rounds(rounds int) Duration { return Duration{Rounds: rounds} }

// Time returns a Duration of so much simulated time.
func Time(t time.Duration) Duration { return Duration{Time: t} }

// IsZero reports whether d is empty, which for most parameters means not set.
func (d Duration) IsZero() bool { return d == Duration{} }

// In returns d as a fractional number of rounds of the given length.
func (d Duration) In(round time.Duration) float64 {
	return float64(d.Rounds) + float64(d.Time)/float64(round)
}

func (d Duration) String() string {
	if d.Time != 0 {
		return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.Time.String())
	}
	return strconv.Itoa(d.Rounds)
}

// Param describes one field of a parameter struct. Validation, help and the
// docs all come from these struct tags:
//
//	yaml:"key"             the key in a scenario; a field without one is no parameter
//	help:"text"            one line for users
//	min:"1" max:"8"        an inclusive range; any min on a Duration above 0 means "not zero"
//	choices:"a b"          the values that a string may take
//	when:"kind=a b"        the key applies only while the key kind is a or b
//	short:"true"           a bare value or list in place of the whole block sets this field
//	alone:"true"           no other key of the block may stand beside this one
//	default:"text"         what leaving the key out means, where the value does not say; "required" forbids it
//
// A pointer field is optional: nil means that the key was left out.
type Param struct {
	Key, Help, Default string
	Min, Max           string
	Choices            []string
	WhenKey            string
	WhenValues         []string
	Short, Alone       bool
	Field              reflect.StructField
}

var describedParams sync.Map

// ParamsOf describes the fields of a parameter struct, those of embedded structs included.
func ParamsOf(t reflect.Type) []Param {
	if params, ok := describedParams.Load(t); ok {
		return params.([]Param)
	}
	var params []Param
	for _, field := range reflect.VisibleFields(t) {
		tag := field.Tag
		if tag.Get("yaml") == "" {
			continue
		}
		whenKey, whenValues, _ := strings.Cut(tag.Get("when"), "=")
		params = append(params, Param{
			Key: tag.Get("yaml"), Help: tag.Get("help"), Default: tag.Get("default"),
			Min: tag.Get("min"), Max: tag.Get("max"), Choices: strings.Fields(tag.Get("choices")),
			WhenKey: whenKey, WhenValues: strings.Fields(whenValues),
			Short: tag.Get("short") != "", Alone: tag.Get("alone") != "", Field: field,
		})
	}
	describedParams.Store(t, params)
	return params
}

// Applies reports whether the parameter has any effect, given the rest of its struct.
func (p Param) Applies(block reflect.Value) bool {
	for _, other := range ParamsOf(block.Type()) {
		if other.Key == p.WhenKey {
			return slices.Contains(p.WhenValues, fmt.Sprint(block.FieldByIndex(other.Field.Index)))
		}
	}
	return true
}

// ParamError blames one parameter, so that the message can point at its line.
type ParamError struct {
	Key    string // a dotted path
	Reason string
}

func (e *ParamError) Error() string { return e.Key + ": " + e.Reason }

// Invalid returns the error that a constructor gives for a bad value of key.
func Invalid(key, format string, args ...any) error {
	return &ParamError{key, fmt.Sprintf(format, args...)}
}

// under moves an error into the named block of the scenario.
func under(block string, err error) error {
	if err == nil {
		return nil
	}
	if bad, ok := errors.AsType[*ParamError](err); ok {
		return &ParamError{block + "." + bad.Key, bad.Reason}
	}
	return &ParamError{block, err.Error()}
}

// CheckParams holds a value to its tags in a network of n nodes. It returns one
// error for each bad parameter, with keys that start with path.
func CheckParams(path string, params any, n int) []*ParamError {
	return Param{}.check(path, reflect.ValueOf(params), n, nil)
}

func (p Param) check(path string, v reflect.Value, n int, found []*ParamError) []*ParamError {
	blame := func(format string, args ...any) []*ParamError {
		return append(found, &ParamError{path, fmt.Sprintf(format, args...)})
	}
	switch value := v.Interface().(type) {
	case Node:
		if value < 0 || int(value) >= n {
			return blame("there is no node %d; nodes are 0 to %d", value, n-1)
		}
		return found
	case Duration:
		switch {
		case value.Rounds < 0 || value.Time < 0:
			return blame("%v is negative", value)
		case value.Rounds > MaxRounds:
			return blame("%v is above the limit of %d rounds", value, MaxRounds)
		case value.IsZero() && p.Min != "":
			return blame("must be longer than 0")
		}
		return found
	}
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			return p.check(path, v.Elem(), n, found)
		}
	case reflect.Slice:
		for i := range v.Len() {
			found = p.check(path+"."+strconv.Itoa(i), v.Index(i), n, found)
		}
	case reflect.Struct:
		for _, field := range ParamsOf(v.Type()) {
			if field.Applies(v) {
				found = field.check(strings.TrimPrefix(path+"."+field.Key, "."), v.FieldByIndex(field.Field.Index), n, found)
			}
		}
	case reflect.String:
		if len(p.Choices) > 0 && !slices.Contains(p.Choices, v.String()) {
			return blame("must be one of %s", strings.Join(p.Choices, ", "))
		}
	case reflect.Int, reflect.Float64:
		number := v.Convert(reflect.TypeFor[float64]()).Float()
		if least, err := strconv.ParseFloat(p.Min, 64); err == nil && number < least {
			return blame("must be at least %s, not %v", p.Min, v)
		}
		if most, err := strconv.ParseFloat(p.Max, 64); err == nil && number > most {
			return blame("must be at most %s, not %v", p.Max, v)
		}
	}
	return found
}
