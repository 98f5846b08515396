package detect

import (
	"slices"
	"strings"
	"testing"
)

func FuzzReadLog(f *testing.F) {
	f.Add("PING x\n[1.5] 64 bytes from 192.0.2.1: icmp_seq=1 ttl=1 time=3 ms\n[2.5] 64 bytes from 192.0.2.1: icmp_seq=2 ttl=1 time=3 ms\n")
	f.Add("seq,time\n1,2024-01-01 10:00:00\n2,2024-01-01 10:00:01\n")
	f.Add("2024-01-01 10:00:00\n2024-01-01 10:00:01\n")
	f.Fuzz(func(t *testing.T, text string) {
		if arrivals, err := ReadLog(strings.NewReader(text)); err == nil && (len(arrivals) < 2 || !slices.IsSorted(arrivals)) {
			t.Errorf("accepted %v", arrivals)
		}
	})
}
