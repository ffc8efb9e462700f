<samples><overlapping name="a" N="3" size="9" periodic="True" ground="-1" heuristic="MRV"/>
<simpletiled name="b" subset="s" width="3" limit="2" screenshots="1"/></samples>
