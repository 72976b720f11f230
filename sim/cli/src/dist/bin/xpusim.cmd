@echo off
rem Runs an installation of xpusim on Windows.
setlocal EnableExtensions DisableDelayedExpansion
for %%d in ("%~dp0..") do set "ROOT=%%~fd"

set "JAVA=java.exe"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%JAVA%" goto found
if not defined JAVA_HOME where /q java.exe && goto found
echo error: xpusim needs Java 17 or later; install it and put it on the PATH, or set JAVA_HOME 1>&2
exit /b 2

:found
rem Java refuses two choices of collector, so ours gives way to the user's.
set "SKIP=^#"
set | findstr /b /i "JAVA_OPTS= JAVA_TOOL_OPTIONS= JDK_JAVA_OPTIONS=" | findstr /r "+Use.*GC" >nul && set "SKIP=^# +Use.*GC"
set "OPTIONS="
for /f "usebackq delims=" %%o in (`findstr /v /r "%SKIP%" "%ROOT%\conf\jvm.options"`) do call set "OPTIONS=%%OPTIONS%% %%o"

"%JAVA%" %OPTIONS% "-Dxpusim.spark=%ROOT%\spark" %JAVA_OPTS% "-Dxpusim.checkout=%ROOT%" -cp "%ROOT%\lib\*" io.github.xpusim.internal.cli.Main %*
exit /b %ERRORLEVEL%
