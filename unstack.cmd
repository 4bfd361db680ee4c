@echo off
rem Runs verifier\target\unstack.jar on Windows, after building it if it is missing.
rem Paths may hold brackets and exclamation marks, so there are no bracketed blocks and no delayed expansion.
setlocal DisableDelayedExpansion
set "UNSTACK_ROOT=%~dp0"
set "UNSTACK_JAR=%UNSTACK_ROOT%verifier\target\unstack.jar"
set "UNSTACK_OPTIONS=%UNSTACK_ROOT%verifier\src\main\resources\dev\unstack\verifier\run"

if not defined JAVA_HOME goto searchPath
set "UNSTACK_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%UNSTACK_JAVA%" goto findJar
>&2 echo unstack: JAVA_HOME names no JDK: there is no "%UNSTACK_JAVA%"
exit /b 2

:searchPath
set "UNSTACK_JAVA="
for %%j in (java.exe) do set "UNSTACK_JAVA=%%~$PATH:j"
if defined UNSTACK_JAVA goto findJar
>&2 echo unstack: no java on the PATH: install JDK 17 or later, or set JAVA_HOME
exit /b 2

:findJar
if exist "%UNSTACK_JAR%" goto run
set "UNSTACK_MAVEN="
for %%m in (mvn.cmd) do set "UNSTACK_MAVEN=%%~$PATH:m"
if defined UNSTACK_MAVEN goto build
>&2 echo unstack: "%UNSTACK_JAR%" must be built, and there is no mvn on the PATH
exit /b 2

:build
>&2 echo unstack: building "%UNSTACK_JAR%"
pushd "%UNSTACK_ROOT%"
call "%UNSTACK_MAVEN%" --batch-mode --quiet -Dquick --projects verifier --also-make package <nul 1>&2
if not errorlevel 1 move /y verifier\target\quick\unstack.jar verifier\target\unstack.jar >nul
popd
if exist "%UNSTACK_JAR%" goto run
>&2 echo unstack: the build failed
exit /b 2

rem The jar starts a second JVM by itself for options such as -Xmx.
:run
set "UNSTACK_TUNING=-XX:TieredStopAtLevel=1"
if "%~1"=="run" set UNSTACK_TUNING="@%UNSTACK_OPTIONS%\mixed.options"
if "%~1"=="fuzz" set "UNSTACK_TUNING=-XX:TieredStopAtLevel=1 -XX:SoftRefLRUPolicyMSPerMB=50 -XX:ReservedCodeCacheSize=240m"
"%UNSTACK_JAVA%" "@%UNSTACK_OPTIONS%\engine.options" %UNSTACK_TUNING% -jar "%UNSTACK_JAR%" %*
exit /b %errorlevel%
