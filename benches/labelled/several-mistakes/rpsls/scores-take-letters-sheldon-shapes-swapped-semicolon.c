/*********************************
 * Student Urchin   CS 1 project 3
 *********************************/
#include <string.h>
#include <stdio.h>
#include <stdlib.h>

#define ROCK 1
#define PAPER 2
#define SCISSORS 3
#define LIZARD 4
#define SPOCK 5
#define TIE 0
#define SHELDON_WINS 1
#define LEONARD_WINS 2

int convertShape(char*);
void displayResults(char*, int, char*, int, int);
int determineLeonardsNextShape(int, int, int);
int determineSheldonsNextShape(int, int, int);
int determineWinner(int, int);
int getBetterShape(int);
void playGame(int, int, int, int*, int*, int*);
void updateScores(int, int*, int*, int*);

int main( int argc, char* argv[] )
{
    int iSheldon = 0;
    int iLeonard = 0;
    int iTies = 0;

    printf( "Student Urchin\n" );
    printf( "Rock-Paper-Scissors-Lizard-Spock\n" );
    printf( "\n" );
    if ( argc != 4 )
    {
        printf( "Incorrect number of arguments.\n" );
        return 1;
    }
    strlwr( argv[1] );
    strlwr( argv[2] );
    playGame( convertShape( argv[1] ), convertShape( argv[2] ), atoi( argv[3] ), &iSheldon, &iLeonard, &iTies );
    displayResults( argv[1], iSheldon, argv[2], iLeonard, iTies );
    return 0;
}

void playGame( int iS, int iL, int iGames, int* pS, int* pL, int* pT )
{
    char letters[] = "TSL";
    int i, iOutcome;

    for ( i = 0; i < iGames; ++i )
    {
        iOutcome = determineWinner( iS, iL );
        updateScores( letters[iOutcome], pS, pL, pT );
        int iNext = determineLeonardsNextShape( iS, iL, iOutcome );
        iS = determineSheldonsNextShape( iL, iS, iOutcome );
        iL = iNext;
    }
}

/* S, L or T */
void updateScores( int letter, int* pS, int* pL, int* pT )
{
    if ( letter == 'S' )
        ( *pS )++;
    else if ( letter == 'L' )
        ( *pL )++;
    else
        ( *pT )++;
}

/* the other player first, then me */
int determineSheldonsNextShape( int iOther, int iMine, int iOutcome )
{
    if ( iMine != SPOCK )
        return SPOCK;
    if ( iOutcome == TIE )
        return LIZARD;
    if ( iOutcome == SHELDON_WINS )
        return ROCK;
    return PAPER;
}

int determineLeonardsNextShape( int iOther, int iMine, int iOutcome )
{
    if ( iOutcome == TIE )
        return getBetterShape( iMine );
    if ( iOutcome == SHELDON_WINS )
        return getBetterShape( iOther );
    return iMine;
}

int getBetterShape( int iShape )
{
    int aBetter[6] = { 0, PAPER, SCISSORS, SPOCK, ROCK, LIZARD };

    return aBetter[iShape];
}

int determineWinner( int iS, int iL )
{
    if ( iS == iL )
        return TIE;
    switch ( iS * 10 + iL )
    {
        case 13: case 14: case 21: case 25: case 32:
        case 34: case 42: case 45: case 51: case 53:
            return SHELDON_WINS;
    }
    return LEONARD_WINS;
}

int convertShape( char* sz )
{
    if ( strcmp( sz, "spock" ) == 0 )
        return SPOCK;
    if ( strcmp( sz, "lizard" ) == 0 )
        return LIZARD;
    if ( strcmp( sz, "scissors" ) == 0 )
        return SCISSORS;
    if ( strcmp( sz, "paper" ) == 0 )
        return PAPER;
    return ROCK;
}

void displayResults( char* szS, int iS, char* szL, int iL, int iT )
{
    printf( "Sheldon's initial shape: %s\n", szS )
    printf( "Leonard's initial shape: %s\n\n", szL );
    if ( iS > iL )
        printf( "Sheldon wins!\n" );
    else if ( iL > iS )
        printf( "Leonard wins!\n" );
    else
        printf( "Tie game!\n" );
    printf( "Sheldon won %d game(s), Leonard won %d game(s), and they tied %d game(s)\n", iS, iL, iT );
}
