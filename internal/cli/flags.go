package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/store"
)

// countFlag is a whole number above zero, written in any way that a scenario allows.
type countFlag int

func count(flags *pflag.FlagSet, name string, preset int, usage string) *int {
	flags.Var((*countFlag)(&preset), name, usage)
	return &preset
}

func (c *countFlag) String() string { return fmt.Sprint(int(*c)) }
func (c *countFlag) Type() string   { return "N" }

func (c *countFlag) Set(text string) error {
	value, err := number.Int(text)
	if *c = countFlag(value); err == nil && value < 1 {
		return errors.New("must be at least 1")
	}
	return err
}

// secondsFlag is a time, or a bare number of seconds.
type secondsFlag time.Duration

func seconds(flags *pflag.FlagSet, name, usage string) *time.Duration {
	var value time.Duration
	flags.Var((*secondsFlag)(&value), name, usage)
	return &value
}

func (s *secondsFlag) Type() string { return "TIME" }

func (s *secondsFlag) String() string {
	if *s == 0 {
		return "" // no default to show
	}
	return time.Duration(*s).String()
}

func (s *secondsFlag) Set(text string) error {
	if number.IsLiteral(text) {
		text += "s"
	}
	value, err := number.Time(text)
	if *s = secondsFlag(value); err == nil && value < 0 {
		return errors.New("cannot be negative")
	}
	return err
}

type shardFlag store.Shard

const maxShards = 100_000

func (s *shardFlag) String() string { return "" }
func (s *shardFlag) Type() string   { return "I/N" }

func (s *shardFlag) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	var indexErr, countErr error
	s.Index, indexErr = number.Int(index)
	s.Count, countErr = number.Int(count)
	if indexErr != nil || countErr != nil || s.Index < 0 || s.Index >= s.Count || s.Count > maxShards {
		return fmt.Errorf("takes I/N, with I from 0 to N-1 and N at most %d", maxShards)
	}
	return nil
}
