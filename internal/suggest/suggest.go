// Package suggest helps with mistyped words.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns a clause that names the nearest of the known words, or else lists them.
func Nearest(word string, known []string) string {
	best, least := "", min(3, (len(word)+1)/3)+1
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(candidate)))) {
			distance = 1 // two letters swapped
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("did you mean %q?", best)
	case len(known) == 0:
		return "there are none to choose from"
	case len(known) > 40:
		return "choose from " + strings.Join(known[:10], ", ") + ", ..."
	}
	return "choose from " + strings.Join(known, ", ")
}
