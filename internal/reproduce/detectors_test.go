package reproduce

import "testing"

func TestAWrongPhiDiffers(t *testing.T) {
	table := phiTables[2]
	if v := table.verdict(); !v.Holds {
		t.Errorf("%+v", v)
	}
	if table.model = "normal"; table.verdict().Holds {
		t.Error("the normal tail passed for Pekko's formula")
	}
}
