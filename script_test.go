package rewire

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite expected output and generated docs")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"rewire": func() { Main() }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: *update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a command that must end with the given status: "exits 2 rewire run x".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err, ok := ts.Exec(args[1], args[2:]...).(*exec.ExitError); ok { //nolint:errorlint // Exec does not wrap it
		status = err.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// finish runs a command that must succeed.
func finish(t *testing.T, args []string) {
	t.Helper()
	if output, err := exec.CommandContext(t.Context(), "rewire", args...).CombinedOutput(); err != nil {
		t.Fatalf("rewire %v: %v\n%s", args, err, output)
	}
}

// tables are those that every sweep writes.
var tables = []string{"runs.csv", "summary.csv", "curves.csv", "fits.csv"}

func sameFiles(t *testing.T, dir, reference string, names []string) {
	t.Helper()
	for _, name := range names {
		got, gotErr := os.ReadFile(filepath.Join(dir, name))
		want, wantErr := os.ReadFile(filepath.Join(reference, name))
		if err := errors.Join(gotErr, wantErr); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs from that in %s: %v", name, reference, err)
		}
	}
}
