package rewire

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The folders in testdata were written by released versions, and must never be rewritten.
func TestEveryReleasedFormatOpensWhole(t *testing.T) {
	for _, old := range []string{"testdata/format-1"} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(old)); err != nil {
			t.Fatal(err)
		}
		tables := []string{"runs.csv", "summary.csv", "curves.csv", "nodes.csv", "fits.csv"}
		for _, name := range tables {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				t.Fatal(err)
			}
		}
		for _, args := range [][]string{{"report", dir}, {"run", filepath.Join(dir, "scenario.yaml"), "--dry-run", "--out", t.TempDir()}} {
			if output, err := exec.CommandContext(t.Context(), "rewire", args...).CombinedOutput(); err != nil {
				t.Fatalf("%v: %v\n%s", args, err, output)
			}
		}
		for _, name := range tables {
			want, _ := os.ReadFile(filepath.Join(old, name))
			if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%s/%s came out otherwise: %v\n%s", old, name, err, got)
			}
		}
	}
}
