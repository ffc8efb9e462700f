<set unique="False"><tiles><tile name="a" symmetry="F" weight="2"/></tiles>
<neighbors><neighbor left="a 1" right="a 6"/></neighbors>
<subsets><subset name="s"><tile name="a"/></subset></subsets></set>
