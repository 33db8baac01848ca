<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="1" skipped="1" tests="4" time="0.054" timestamp="2027-01-02T11:50:00.044231+00:00"><testcase classname="" name="test_b" time="0.000"><error message="collection failure">ImportError while importing test module '/app/test_b.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/lib/python3.11/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
test_b.py:1: in &lt;module&gt;
    import gone
E   ModuleNotFoundError: No module named 'gone'</error></testcase><testcase classname="test_a.Sums" name="test_adds" time="0.001" /><testcase classname="test_a.Sums" name="test_doubles" time="0.000"><failure message="AssertionError: 5 is not 6">self = &lt;test_a.Sums testMethod=test_doubles&gt;

    def test_doubles(self):
        """It doubles."""
&gt;       self.fail("5 is not 6")
E       AssertionError: 5 is not 6

test_a.py:8: AssertionError</failure></testcase><testcase classname="test_a.Sums" name="test_later" time="0.000"><skipped type="pytest.skip" message="x">/app/test_a.py:4: x</skipped></testcase></testsuite></testsuites>