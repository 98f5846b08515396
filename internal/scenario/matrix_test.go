package scenario

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

var matrices = map[string]string{
	"0 1 2\n3 0 4\n5 6 0":                          "",
	"RTT\nsite,a,b,c\na,0,1,2\nb,3,0,4\nc,5,6,0\n": "",
	"a b c\na 0 1 2\nb 3 0 4\nc 5 6 0\n":           "",
	"c;site;a;b\n2,0;a;0;1\n4;b;3;-\n0;c;5;6\n":    "",
	",7,8,9\n7,0,1,2\n8,3,0,4\n9,5,6,0\n":          "",
	"a,b,c\n0,1,2\n3,0,4\n5,6,0\n":                 "",
	"0 0 2\n3 0 0\n5 0 0":                          "[[0s 3ms 2ms] [3ms 0s 3ms] [5ms 3ms 0s]]", // gaps take the way back, or the median
	"0 1 2\n3 0\n5 6 0":                            "line 2: the row does not have the 3 numbers",
	"0 1 2\n3 0 x\n5 6 0":                          `line 2: "x" is not a round-trip time`,
	"0;1,500\n1;0":                                 `line 1: "1,500" is not a round-trip time`,
}

func TestMatrices(t *testing.T) {
	for text, want := range matrices {
		matrix, err := readMatrix(strings.NewReader(text), time.Millisecond)
		if want == "" {
			want = "[[0s 1ms 2ms] [3ms 0s 4ms] [5ms 6ms 0s]]"
		}
		if got := fmt.Sprint(matrix, err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func FuzzMatrix(f *testing.F) {
	for text := range matrices {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		matrix, err := readMatrix(strings.NewReader(text), time.Millisecond)
		for _, row := range matrix {
			if err == nil && len(row) != len(matrix) {
				t.Fatalf("not square: %v", matrix)
			}
		}
	})
}
