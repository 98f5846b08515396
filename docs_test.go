//go:build unix

package rewire

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

var slow = flag.Bool("slow", false, "also run the documented \"rewire reproduce\"")

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	fileName  = regexp.MustCompile(`^(?:#|//) (\w+\.\w+)\n`)
	link      = regexp.MustCompile(`\]\(([^)#:]+)[^):]*\)`)
	exitNote  = regexp.MustCompile(`# exits (\d+)`)
	runOf     = regexp.MustCompile(`replay (\S+) --run RUN`)
	// These would run this very test, or belong to the benchmarks and to scripts/test-install.sh.
	runElsewhere = regexp.MustCompile(`^(go test \./\.\.\.|go install |go -C scripts/|REPEATS=|scripts/bench\.sh)`)
)

// reader follows the docs in an empty folder, as a new user would.
type reader struct {
	*testing.T
	dir string
}

func newReader(t *testing.T) reader {
	r, random := reader{t, t.TempDir()}, rand.New(rand.NewPCG(1, 2))
	var log strings.Builder
	for i := range 300 {
		fmt.Fprintf(&log, "[%.6f] 64 bytes from 192.0.2.1: icmp_seq=%d ttl=64 time=1 ms\n", 1.7e9+float64(i)+random.Float64()/5, i)
	}
	r.save("ping.log", log.String())
	r.save("contacts.csv", "time,u,v\n0,a,b\n600,b,c\n")
	return r
}

func (r reader) save(name, text string) {
	if err := os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o666); err != nil {
		r.Fatal(err)
	}
}

// typeIn runs a line, which must end with status 0 unless its comment names another.
func (r reader) typeIn(line string) (output string) {
	if runElsewhere.MatchString(line) || strings.Contains(line, " reproduce ") && !*slow {
		return ""
	}
	line = strings.Replace(line, "go run ./cmd/rewire", "rewire", 1)
	if folder := runOf.FindStringSubmatch(line); folder != nil {
		line = strings.Replace(line, "RUN", "$(sed -n '2s/,.*//p' "+folder[1]+"/runs.csv)", 1)
	}
	root, _ := os.Getwd() // the shell will tell of any trouble
	command := exec.CommandContext(r.Context(), "sh", "-c", line)
	command.Dir, command.Env = r.dir, append(os.Environ(), "REWIRE="+root)
	text, _ := command.CombinedOutput()
	want := "0"
	if note := exitNote.FindStringSubmatch(line); note != nil {
		want = note[1]
	}
	if fmt.Sprint(command.ProcessState.ExitCode()) != want {
		r.Errorf("%s: %v, want exit status %s\n%s", line, command.ProcessState, want, text)
	}
	return string(text)
}

func (r reader) follow(page string) {
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		switch language, text, name := block[1], block[2], fileName.FindStringSubmatch(block[2]); {
		case language == "sh":
			for line := range strings.Lines(text) {
				r.typeIn(strings.TrimSpace(line))
			}
		case name != nil:
			if r.save(name[1], text); language == "yaml" && !strings.Contains(page, " "+name[1]+" ") {
				r.typeIn("rewire run --out checked-" + name[1] + " " + name[1])
			}
		case language != "text":
			r.Errorf("a block of %s does not begin with its file's name", language)
		}
	}
}

func TestTheDocsRun(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	for _, path := range append(pages, "README.md", "CONTRIBUTING.md") {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			newReader(t).follow(string(page))
			for _, target := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(string(page), ""), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(path), target[1])); err != nil {
					t.Error("a broken link:", err)
				}
			}
		})
	}
}

func TestTheExamplesInHelpRun(t *testing.T) {
	r := newReader(t)
	for _, command := range regexp.MustCompile(`(?m)^  (\w+) `).FindAllStringSubmatch(r.typeIn("rewire help"), -1) {
		_, examples, _ := strings.Cut(r.typeIn("rewire help "+command[1]), "Examples:\n")
		if examples == "" {
			t.Errorf("%s has no example", command[1])
		}
		for line := range strings.Lines(examples) {
			r.typeIn(strings.TrimSpace(line))
		}
	}
}

func TestTheParameterDocsAreCurrent(t *testing.T) {
	const path = "docs/parameters.md"
	page := bytes.NewBufferString("# Parameters\n\nThis page is made from the parameter structs by `go test . -update`. `rewire list NAME` shows the same.\n")
	twins := map[string]string{}
	section := func(heading, help string, params any) {
		var table strings.Builder
		for _, key := range scenario.Describe(params) {
			fmt.Fprintf(&table, "| `%s` | %s | %s |\n", key.Path, key.Default, key.Meaning())
		}
		fmt.Fprintf(page, "\n%s\n\n%s.\n", heading, strings.ToUpper(help[:1])+help[1:])
		if twin := twins[table.String()]; twin != "" && table.Len() > 300 {
			fmt.Fprintf(page, "It has the keys of `%s`.\n", twin)
		} else if table.Len() > 0 {
			fmt.Fprintf(page, "\n| Key | Default | Meaning |\n|---|---|---|\n%s", &table)
		}
		twins[table.String()] = cmp.Or(twins[table.String()], strings.TrimLeft(heading, "# "))
	}
	section("## Scenario", "these stand beside `algorithm`, `adversary` and `sweep`", scenario.DefaultSettings)
	section("## Analysis", "these say what is made of the runs, and change none of them", store.Analysis{})
	page.WriteString("\n## Algorithms\n")
	eachPlugin(Algorithms(), section)
	section("## Adversaries", "every adversary takes this key", adversary.Noise{})
	eachPlugin(Adversaries(), section)

	if *update {
		reader{t, "."}.save(path, page.String())
	}
	if old, _ := os.ReadFile(path); !bytes.Equal(old, page.Bytes()) {
		t.Error(path, "is out of date; run: go test . -update")
	}
}

func eachPlugin[T any](plugins []sim.Plugin[T], section func(heading, help string, params any)) {
	for _, plugin := range plugins {
		section("### "+plugin.Name, plugin.Help, plugin.Params)
	}
}
