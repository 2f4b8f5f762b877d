//Name: Student Ibis
#pragma warning(disable:4996)
#include<stdio.h>
#include<stdlib.h>
#include<string.h>
#define ROCK 0
#define PAPER 1
#define SCISSORS 2
#define LIZARD 3
#define SPOCK 4
#define TIE 0
#define SHELDON 1
#define LEONARD 2

int convertShape(char shape[])
{
	int n=ROCK;
	if(strcmp(shape,"paper")==0)
		n=PAPER;
	else if(strcmp(shape,"scissors")==0)
		n=SCISSORS;
	else if(strcmp(shape,"lizzard")==0)
		n=LIZARD;
	else if(strcmp(shape,"spock")==0)
		n=SPOCK;
	return n;
}
int getBetterShape(int shape)
{
	switch(shape)
	{
		case ROCK: return PAPER;
		case PAPER: return SCISSORS;
		case SCISSORS: return SPOCK;
		case LIZARD: return ROCK;
		default: return LIZARD;
	}
}
int determineWinner(int x,int y)
{
	if(x==y)
		return TIE;
	switch(x)
	{
		case ROCK: return (y==PAPER||y==SPOCK)?LEONARD:SHELDON;
		case PAPER: return (y==SCISSORS||y==LIZARD)?LEONARD:SHELDON;
		case SCISSORS: return (y==ROCK||y==SPOCK)?LEONARD:SHELDON;
		case LIZARD: return (y==ROCK||y==SCISSORS)?LEONARD:SHELDON;
		default: return (y==PAPER||y==LIZARD)?LEONARD:SHELDON;
	}
}
int determineLeonardsNextShape(int x,int y,int who)
{
	//only changes if he lost
	if(who==SHELDON)
		y=getBetterShape(x);
	return y;
}
int determineSheldonsNextShape(int x,int y,int who)
{
	int next=SPOCK;
	if(x==SPOCK)
	{
		if(who==SHELDON)
			next=ROCK;
		else if(who==LEONARD)
			next=PAPER;
		else
			next=LIZARD;
	}
	return next;
}
void updateScores(int who,int *s,int *l,int *t)
{
	if(who==SHELDON)
		*s+=1;
	else if(who==LEONARD)
		*l+=1;
	else
		*t+=1;
}
void playGame(int x,int y,int n,int *t,int *s,int *l)
{
	int i,who;
	for(i=1;i<=n;i++)
	{
		who=determineWinner(x,y);
		updateScores(who,s,l,t);
		y=determineLeonardsNextShape(x,y,who);
		x=determineSheldonsNextShape(x,y,who);
	}
}
void displayResults(char *a,int s,char *b,int l,int t)
{
	printf("Sheldon's initial shape: %s\n",a);
	printf("Leonard's initial shape: %s\n\n",b);
	if(s>l)
		printf("Sheldon Wins!\n");
	if(s<l)
		printf("Leonard Wins!\n");
	if(s==l)
		printf("Tie Game!\n");
	printf("Sheldon won %d game(s), Leonard won %d game(s), and they tied %d game(s)\n",s,l,t);
}
int main(int argc,char *argv[])
{
	int score[3]={0,0,0};
	printf("Student Ibis\nRock-Paper-Scissors-Lizard-Spock\n\n");
	if(argc!=4)
	{
		printf("ERROR wrong input\n");
		return 0;
	}
	strlwr(argv[1]);
	strlwr(argv[2]);
	playGame(convertShape(argv[1]),convertShape(argv[2]),atoi(argv[3]),&score[TIE],&score[SHELDON],&score[LEONARD]);
	displayResults(argv[1],score[SHELDON],argv[2],score[LEONARD],score[TIE]);
	return 0;
}
